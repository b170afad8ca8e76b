import CEventCodes

/// An action that a config names by what it does, such as `overview`, and that each desktop performs in its own way.
package enum DesktopAction: String, CaseIterable, Sendable {
  case back, forward
  case playPause = "play-pause"
  case nextTrack = "next-track"
  case previousTrack = "previous-track"
  case nextWorkspace = "next-workspace"
  case previousWorkspace = "previous-workspace"
  case overview
  case showDesktop = "show-desktop"
  case maximize, minimize
  case closeWindow = "close-window"
  case switchWindows = "switch-windows"
  case zoomIn = "zoom-in"
  case zoomOut = "zoom-out"

  /// The action that a continuous gesture performs when the fingers move the other way.
  package var opposite: DesktopAction? {
    switch self {
    case .back: .forward
    case .forward: .back
    case .nextTrack: .previousTrack
    case .previousTrack: .nextTrack
    case .nextWorkspace: .previousWorkspace
    case .previousWorkspace: .nextWorkspace
    case .zoomIn: .zoomOut
    case .zoomOut: .zoomIn
    case .playPause, .overview, .showDesktop, .maximize, .minimize, .closeWindow, .switchWindows: nil
    }
  }

  /// Whether the application in focus performs the action. Only its shortcut can ask it to, on any desktop.
  package var isForApplications: Bool { [.back, .forward, .zoomIn, .zoomOut].contains(self) }

  /// The action's usual shortcut. Those for windows and workspaces are GNOME's defaults.
  package var shortcut: Chord? {
    let (ctrl, alt) = (
      Key(name: "KEY_LEFTCTRL", code: KEY_LEFTCTRL), Key(name: "KEY_LEFTALT", code: KEY_LEFTALT)
    )
    let (left, right) = (Key(name: "KEY_LEFT", code: KEY_LEFT), Key(name: "KEY_RIGHT", code: KEY_RIGHT))
    let keys: [Key]? =
      switch self {
      case .back: [alt, left]
      case .forward: [alt, right]
      // The keypad's keys are the same in every layout.
      case .zoomIn: [ctrl, Key(name: "KEY_KPPLUS", code: KEY_KPPLUS)]
      case .zoomOut: [ctrl, Key(name: "KEY_KPMINUS", code: KEY_KPMINUS)]
      case .nextWorkspace: [ctrl, alt, right]
      case .previousWorkspace: [ctrl, alt, left]
      case .maximize: [alt, Key(name: "KEY_F10", code: KEY_F10)]
      case .minimize: [Key(name: "KEY_LEFTMETA", code: KEY_LEFTMETA), Key(character: UInt8(ascii: "h"))]
      case .closeWindow: [alt, Key(name: "KEY_F4", code: KEY_F4)]
      case .switchWindows: [alt, Key(name: "KEY_TAB", code: KEY_TAB)]
      case .playPause, .nextTrack, .previousTrack, .overview, .showDesktop: nil
      }
    return keys.map(Chord.init)
  }
}
