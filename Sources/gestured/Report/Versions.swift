import Linux
import Text

/// Collects, for a bug report, the versions of the software that handles a touch: gestured, the kernel,
/// libinput, the desktop and the distribution.
enum Versions {
  /// Commands that may print libinput's version. The library has no call for its version, and the `libinput`
  /// tool is in a separate package, so the package managers are asked too.
  private static let libinputQueries = [
    ["libinput", "--version"], ["dpkg-query", "--show", "--showformat=${Version}", "libinput10"],
    ["rpm", "--query", "libinput"], ["pacman", "--query", "libinput"],
  ]
  /// The desktops that print their version for `--version` without starting a session.
  private static let desktops = [
    "gnome-shell", "plasmashell", "sway", "Hyprland", "cinnamon", "xfce4-session", "labwc", "niri", "i3",
  ]

  static var text: String {
    let running = Set(Process.others().map(\.name))
    let system = (try? Files.read("/etc/os-release", limit: 4096)).map { String(decoding: $0, as: UTF8.self) }
    let desktop =
      [environment("XDG_CURRENT_DESKTOP"), environment("XDG_SESSION_TYPE")]
      + desktops.filter(running.contains).map { firstLine(capturedOutput(of: $0, "--version")) ?? $0 }
    let facts: KeyValuePairs<String, String?> = [
      "gestured": version,
      "kernel": Files.line("/proc/sys/kernel/osrelease"),
      "libinput": libinputQueries.lazy.compactMap { firstLine(capturedOutput(of: $0)) }.first { _ in true },
      "desktop": desktop.compactMap { $0 }.joined(separator: ", "),
      "system": system?.split(separator: "\n").first { $0.hasPrefix("PRETTY_NAME=") }.map {
        $0.dropFirst("PRETTY_NAME=".count).filter { $0 != "\"" }
      },
    ]
    return facts.map { "\($0): \($1.flatMap { $0.isEmpty ? nil : $0.printable } ?? "unknown")\n" }.joined()
  }

  private static func firstLine(_ text: String?) -> String? {
    text?.split(separator: "\n").first.map(String.init)
  }
}
