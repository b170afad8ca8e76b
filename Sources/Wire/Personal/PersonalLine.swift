import Text

/// What an agent tells the service of its user's settings and desktop.
package enum PersonalLine: Equatable, Sendable {
  /// One line of a personal file's outline.
  case setting(ArraySlice<UInt8>)
  /// The settings since the last `apply` are a whole file. The `PersonalFileResult` repeats the id.
  case apply(id: Int)
  case focus(FocusedWindow)
  /// The names of the touch devices that the desktop has switched off.
  case switchedOff(Set<String>)
  /// The layout in which the desktop reads the virtual keyboard; nil if the agent cannot tell.
  case layout(KeyboardLayout?)
  /// In place of those in the request.
  case commands(Set<String>)
  case pause(PauseRequest)

  /// Nil for a line that is unknown or broken.
  init?(verb: ArraySlice<UInt8>, rest: ArraySlice<UInt8>) {
    let verb = String(decoding: verb, as: UTF8.self)
    guard verb != "setting" else {
      self = .setting(rest.dropFirst())
      return
    }
    guard verb != "layout" else {
      let words = rest.split { $0 <= UInt8(ascii: " ") }
      self = .layout(words.first?.elementsEqual("unknown".utf8) == true ? nil : KeyboardLayout(words: words))
      return
    }
    let words = rest.split { $0 <= UInt8(ascii: " ") }.compactMap { String(percentEncoded: $0) }
    switch (verb, words.first) {
    case ("apply", let word?):
      guard let id = Int32(word) else { return nil }
      self = .apply(id: Int(id))
    case ("focus", let state?) where FocusedWindow.states.contains(state):
      self = .focus(
        FocusedWindow(
          application: words.dropFirst().first, isFullscreen: state.hasSuffix("fullscreen"),
          canCancelTouches: state.hasPrefix("wayland-")))
    case ("off", _): self = .switchedOff(Set(words))
    case ("commands", _): self = .commands(Set(words))
    default:
      guard let request = PauseRequest(word: verb[...]) else { return nil }
      self = .pause(request)
    }
  }

  /// Without a line break.
  var text: String {
    switch self {
    case .setting(let bytes): "setting " + String(decoding: bytes, as: UTF8.self)
    case .apply(let id): "apply \(id)"
    case .focus(let window):
      Self.line("focus \(window.state)", window.application.map { [$0] } ?? [])
    case .switchedOff(let names): Self.line("off", names)
    case .layout(let layout): (["layout"] + (layout?.words ?? ["unknown"])).joined(separator: " ")
    case .commands(let names): Self.line("commands", names)
    case .pause(let request): request.word
    }
  }

  private static func line(_ start: String, _ names: Set<String>) -> String {
    SubscribeRequest.line(start, names.sorted().map(\.percentEncoded))
  }
}

/// All that the service learns of the window that has the keyboard.
package struct FocusedWindow: Equatable, Sendable {
  /// Bytes in an id, as in a D-Bus name. A longer one counts as unknown.
  private static let idLimit = 255
  fileprivate static let states = ["window", "fullscreen", "wayland-window", "wayland-fullscreen"]

  /// Its Wayland app id, or its X11 class. Nil if no window has the focus, or the desktop does not say.
  package let application: String?
  package let isFullscreen: Bool
  /// Whether this window and every other one on screen is known to forget a touch that is cancelled. X11 windows take
  /// it for a click.
  package let canCancelTouches: Bool

  package init(application: String? = nil, isFullscreen: Bool = false, canCancelTouches: Bool = false) {
    self.application = application.flatMap { (1...Self.idLimit).contains($0.utf8.count) ? $0 : nil }
    self.isFullscreen = isFullscreen
    self.canCancelTouches = canCancelTouches
  }

  /// Its word in a `focus` line.
  fileprivate var state: String {
    (canCancelTouches ? "wayland-" : "") + (isFullscreen ? "fullscreen" : "window")
  }

  var sentence: String {
    "in focus: \(application ?? "no known application")" + (isFullscreen ? " (fullscreen)" : "")
  }
}

/// What the service made of a personal file.
package struct PersonalFileResult: Equatable, Sendable {
  /// The file's first problem.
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
  /// Nil if the file is in force.
  package var refusal: Refusal?

  package init(id: Int, refusal: Refusal? = nil) {
    self.id = id
    self.refusal = refusal
  }
}
