import Glibc

/// Returns the value of an environment variable, or nil if it is unset or empty.
package func environment(_ name: String) -> String? {
  String(nullable: getenv(name)).flatMap { $0.isEmpty ? nil : $0 }
}

/// The user's config and state folders, according to the XDG Base Directory Specification.
package enum UserFolder {
  package static var config: String { folder("XDG_CONFIG_HOME", or: ".config") }
  package static var state: String { folder("XDG_STATE_HOME", or: ".local/state") }

  /// Returns the folder that `variable` names, or else `usual` in the home folder. The specification says to
  /// ignore a value that is empty or relative.
  private static func folder(_ variable: String, or usual: String) -> String {
    environment(variable).flatMap { $0.hasPrefix("/") ? $0 : nil } ?? "\(environment("HOME") ?? "")/\(usual)"
  }
}
