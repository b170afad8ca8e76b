import Gestures
import Text

/// A message from the agent to the service about the user's personal settings or the state of the desktop.
package enum PersonalLine: Equatable, Sendable {
  /// One line of the user's personal config file, in the line-based outline format that the service parses.
  case setting(ArraySlice<UInt8>)
  /// Asks the service to apply the `setting` lines since the last `apply` as one complete file. The service's
  /// `PersonalFileResult` repeats the id.
  case apply(id: Int)
  case focus(FocusedWindow)
  /// The names of the touch devices that the desktop has switched off.
  case switchedOff(Set<String>)
  case rotation(OutputRotations)
  /// The kinds of device on which the desktop opens its overview with three fingers, and not with four.
  case needsThreeFingers(Set<Surface.Kind>)
  /// The keyboard layout that the desktop applies to the service's virtual keyboard, or nil if the agent
  /// cannot determine the layout.
  case layout(KeyboardLayout?)
  /// The names of the gestures whose commands the agent runs. These replace the names in the agent's
  /// subscribe request.
  case commands(Set<String>)
  case actions(OfferedActions)
  case pause(PauseRequest)

  /// Parses a line, and returns nil if the line is unknown or malformed.
  init?(verb: String, rest: ArraySlice<UInt8>) {
    let encoded = rest.split { $0 <= UInt8(ascii: " ") }
    let words = encoded.compactMap { String(percentEncoded: $0) }
    switch (verb, words.first) {
    case ("setting", _): self = .setting(rest.dropFirst())
    case ("layout", let word): self = .layout(word == "unknown" ? nil : KeyboardLayout(words: encoded))
    case ("apply", let word?):
      guard let id = Int32(word) else { return nil }
      self = .apply(id: Int(id))
    case ("focus", let state?) where FocusedWindow.states.contains(state):
      self = .focus(
        FocusedWindow(
          application: words.dropFirst().first, isFullscreen: state.hasSuffix("fullscreen"),
          canCancelTouches: state.hasPrefix("wayland-")))
    case ("off", _): self = .switchedOff(Set(words))
    case ("rotation", _):
      guard words.count == 2, let builtIn = Int(words[0]), let external = Int(words[1]) else { return nil }
      self = .rotation(OutputRotations(builtIn: builtIn, external: external))
    case ("three-fingers", _): self = .needsThreeFingers(Set(words.compactMap(Surface.Kind.init)))
    case ("commands", _): self = .commands(Set(words))
    case ("actions", _): self = .actions(OfferedActions(words: words))
    default:
      guard let request = PauseRequest(word: verb[...]) else { return nil }
      self = .pause(request)
    }
  }

  /// The line as it is sent on the socket, without the line break.
  var text: String {
    switch self {
    case .setting(let bytes): "setting " + String(decoding: bytes, as: UTF8.self)
    case .apply(let id): "apply \(id)"
    case .focus(let window):
      Self.line("focus \(window.state)", window.application.map { [$0] } ?? [])
    case .switchedOff(let names): Self.line("off", names)
    case .rotation(let rotations): "rotation \(rotations.builtIn) \(rotations.external)"
    case .needsThreeFingers(let kinds): Self.line("three-fingers", Set(kinds.map(\.rawValue)))
    case .layout(let layout): (["layout"] + (layout?.words ?? ["unknown"])).joined(separator: " ")
    case .commands(let names): Self.line("commands", names)
    case .actions(let offer): Self.line("actions", Set(offer.words))
    case .pause(let request): request.word
    }
  }

  private static func line(_ start: String, _ names: Set<String>) -> String {
    SubscribeRequest.line(start, names.sorted().map(\.percentEncoded))
  }
}

/// Everything that the service learns about the window that has the keyboard focus.
package struct FocusedWindow: Equatable, Sendable {
  /// The maximum length of an application id in bytes, as for a D-Bus name. A longer id counts as unknown.
  private static let idLimit = 255
  fileprivate static let states = ["window", "fullscreen", "wayland-window", "wayland-fullscreen"]

  /// The window's Wayland app id or X11 class. The value is nil if no window has the focus, or if the desktop
  /// does not report the id.
  package let application: String?
  package let isFullscreen: Bool
  /// Whether this window and every other window on screen is known to discard a cancelled touch. X11 windows
  /// treat a cancelled touch as a click.
  package let canCancelTouches: Bool

  package init(application: String? = nil, isFullscreen: Bool = false, canCancelTouches: Bool = false) {
    self.application = application.flatMap { (1...Self.idLimit).contains($0.utf8.count) ? $0 : nil }
    self.isFullscreen = isFullscreen
    self.canCancelTouches = canCancelTouches
  }

  /// The word that describes the window's state in a `focus` line.
  fileprivate var state: String {
    (canCancelTouches ? "wayland-" : "") + (isFullscreen ? "fullscreen" : "window")
  }

  var sentence: String {
    "in focus: \(application ?? "no known application")" + (isFullscreen ? " (fullscreen)" : "")
  }
}

/// The service's answer to a personal config file that the agent submitted: accepted, or refused with a
/// reason. The service sends this value in a `verdict` event.
package struct PersonalFileResult: Equatable, Sendable {
  /// The position and description of the first error in a refused file.
  package struct Refusal: Equatable, Sendable {
    package var line: Int
    package var column: Int
    package var reason: String

    package init(line: Int, column: Int, reason: String) {
      self.line = line
      self.column = column
      self.reason = reason
    }
  }

  package var id: Int
  /// The reason why the file was refused, or nil if the file is in force.
  package var refusal: Refusal?

  package init(id: Int, refusal: Refusal? = nil) {
    self.id = id
    self.refusal = refusal
  }
}
