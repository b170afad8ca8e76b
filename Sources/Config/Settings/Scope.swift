import Gestures
import Text

/// The application that has the keyboard focus, and the globs in the settings that match its ID.
package struct Foreground: Equatable, Sendable {
  package private(set) var application: String?
  package private(set) var isFullscreen = false
  /// The globs in the settings that match the application. They are tested once, and not again for each
  /// device and gesture.
  private var matching: Set<String> = []

  /// Creates the state in which the focused application is unknown.
  package init() {}

  package init(application: String?, isFullscreen: Bool, for settings: Settings) {
    self.application = application
    self.isFullscreen = isFullscreen
    matching = settings.applicationGlobs.filter { application?.matches(glob: $0) == true }
  }

  func isAmong(_ globs: [String]) -> Bool { globs.contains(where: matching.contains) }
}

/// The applications in which a gesture is active, as globs on application IDs, and the kind of device on which it is.
package struct Scope: Equatable, Sendable {
  /// The globs of `only_in`. An empty list allows every application.
  package var only: [String] = []
  package var except: [String] = []
  /// The kind of device that `only_on` names, or nil for any.
  package var device: Surface.Kind?

  /// Returns why the gesture is inactive with this focus, or nil if the gesture is active.
  package func exclusion(in focus: Foreground) -> String? {
    if focus.isAmong(except) { return "except_in names the application in focus" }
    guard !only.isEmpty, !focus.isAmong(only) else { return nil }
    return focus.application == nil
      ? "it has only_in, and no application is known to be in focus"
      : "only_in does not name the application in focus"
  }

  /// Returns whether two gestures are for different kinds of device, or `only_in` distinguishes them: at least one
  /// gesture has the key, and the two lists share no entry.
  func isApart(from other: Scope) -> Bool {
    if let device, other.device ?? device != device { return true }
    return !(only.isEmpty && other.only.isEmpty)
      && Set(only.map { $0.lowercased() }).isDisjoint(with: other.only.map { $0.lowercased() })
  }

  /// A description of the scope as `gestured check` prints it, or nil if the gesture is active everywhere.
  var explanation: String? {
    let devices = device.map { ["a " + $0.rawValue] } ?? []
    let parts = [("only on ", devices), ("only in ", only), ("except in ", except)].filter { !$0.1.isEmpty }
    return parts.isEmpty ? nil : parts.map { $0.0 + $0.1.joined(separator: " or ") }.joined(separator: ", ")
  }
}

/// The `[pause]` table, which lists the applications and window states in which all gestures are inactive.
package struct PauseRules: Equatable, Sendable {
  package var applications: [String] = []
  package var isInFullscreen = false

  /// Returns why gestures are paused with this focus, or nil if they are not paused.
  package func cause(in focus: Foreground) -> String? {
    if focus.isAmong(applications) { return "[pause] apps names the application in focus" }
    return isInFullscreen && focus.isFullscreen
      ? "[pause] fullscreen is set, and a window is fullscreen" : nil
  }

  /// A description of the rules as `gestured check` prints it, or nil if the rules never pause gestures.
  package var explanation: String? {
    let places = applications + (isInFullscreen ? ["any fullscreen window"] : [])
    return places.isEmpty ? nil : "paused in " + places.joined(separator: " or ")
  }
}
