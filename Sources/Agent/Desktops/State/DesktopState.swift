import Linux
import Wire

/// What the user's desktop knows that decides whether a gesture should act, whichever desktop it is.
package final class DesktopState {
  package private(set) var focus = FocusedWindow()
  /// The names of the touch devices that the desktop has switched off.
  package private(set) var switchedOff: Set<String> = []
  /// What the desktop's pause switch shows, if it has one.
  package var isPaused = false { didSet { pauseSwitch?.isPaused = isPaused } }
  /// Called when `focus` or `switchedOff` has changed.
  package var onChange: () -> Void = {}
  /// Called when the user asks for a pause, or for its end. The switch moves only when `isPaused` is set.
  package var onPauseRequest: (Bool) -> Void = { _ in }
  private let surroundings: any Surroundings
  /// Each is silent where its desktop does not run. In order: the first that knows the focus is believed.
  private let informants: [any Informant]
  private let pauseSwitch: PauseSwitch?
  private let messages: Messages?

  package init(bus: (any MessageBus)?, surroundings: any Surroundings) {
    self.surroundings = surroundings
    let onBus: [any Informant] = bus.map { [ShellState($0), KWinState($0, surroundings)] } ?? []
    informants = onBus + [SwayState(surroundings), HyprlandState(surroundings), X11State(surroundings)]
    pauseSwitch = bus.map(PauseSwitch.init)
    messages = bus.map(Messages.init)
    pauseSwitch?.start { [unowned self] in onPauseRequest($0) }
    for informant in informants { informant.start { [unowned self] in update($0) } }
  }

  /// The desktops whose connection also shows the screen's lock.
  var lockSources: [any LockSource] { informants.compactMap { $0 as? any LockSource } }

  /// Shows a notification in place of the last. Neither text is taken for markup.
  package func notify(_ title: String, _ body: String) { messages?.show(title, body) }

  /// The desktops whose connection also shows the active keyboard layout.
  var layoutSources: [any LayoutSource] { informants.compactMap { $0 as? any LayoutSource } }

  private func update(_ news: News) {
    let before = (focus, switchedOff)
    switch news {
    case .focus: focus = informants.lazy.compactMap(\.focus).first ?? FocusedWindow()
    case .devices: switchedOff = Set(surroundings.touchNodes.filter(isOff).map(\.name))
    }
    if (focus, switchedOff) != before { onChange() }
  }

  private func isOff(_ node: TouchNode) -> Bool {
    informants.contains { informant in
      switch informant.sendEvents(of: node) {
      case .enabled: false
      case .disabled: true
      // libinput offers this only for a pad that is part of the machine.
      case .disabledBesideMouse: node.isPad && node.isBuiltIn && surroundings.hasExternalMouse
      }
    }
  }
}
