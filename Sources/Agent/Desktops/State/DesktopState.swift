import Linux
import Wire

/// The desktop state that decides whether a gesture should act: the focused window, the disabled touch
/// devices and the pause switch. This class combines the sources of all supported desktops.
package final class DesktopState {
  package private(set) var focus = FocusedWindow()
  /// The names of the touch devices that the desktop has switched off.
  package private(set) var switchedOff: Set<String> = []
  /// The state that the desktop's pause switch shows, if the desktop has such a switch.
  package var isPaused = false { didSet { pauseSwitch?.isPaused = isPaused } }
  /// Called when `focus` or `switchedOff` has changed.
  package var onChange: () -> Void = {}
  /// Called when the user asks to pause (true) or resume (false). The switch moves only when `isPaused` is
  /// set.
  package var onPauseRequest: (Bool) -> Void = { _ in }
  private let environment: any SessionEnvironment
  /// One source for each supported desktop. A source reports nothing unless its desktop is running. The first
  /// source that knows the focus is used.
  private let sources: [any DesktopStateSource]
  private let pauseSwitch: PauseSwitch?
  private let notifier: MessageNotifier?

  package init(bus: (any MessageBus)?, environment: any SessionEnvironment) {
    self.environment = environment
    let onBus: [any DesktopStateSource] = bus.map { [ShellState($0), KWinState($0, environment)] } ?? []
    sources = onBus + [SwayState(environment), HyprlandState(environment), X11State(environment)]
    pauseSwitch = bus.map(PauseSwitch.init)
    notifier = bus.map(MessageNotifier.init)
    pauseSwitch?.start { [unowned self] in onPauseRequest($0) }
    for source in sources { source.start { [unowned self] in update($0) } }
  }

  /// The sources that can also report whether the screen is locked.
  var lockSources: [any LockSource] { sources.compactMap { $0 as? any LockSource } }

  /// Shows a notification that replaces the previous one. Neither the title nor the body is interpreted as
  /// markup.
  package func notify(_ title: String, _ body: String) { notifier?.show(title, body) }

  /// The sources that can also report the active keyboard layout.
  var layoutSources: [any LayoutSource] { sources.compactMap { $0 as? any LayoutSource } }

  private func update(_ change: DesktopStateChange) {
    let before = (focus, switchedOff)
    switch change {
    case .focus: focus = sources.lazy.compactMap(\.focus).first ?? FocusedWindow()
    case .devices: switchedOff = Set(environment.touchNodes.filter(isOff).map(\.name))
    }
    if (focus, switchedOff) != before { onChange() }
  }

  private func isOff(_ node: TouchNode) -> Bool {
    sources.contains { source in
      switch source.sendEvents(of: node) {
      case .enabled: false
      case .disabled: true
      // libinput offers this mode only for a built-in touchpad.
      case .disabledBesideMouse: node.isPad && node.isBuiltIn && environment.hasExternalMouse
      }
    }
  }
}
