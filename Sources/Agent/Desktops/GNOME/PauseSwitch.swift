import Linux

/// Controls the switch for pausing gestures that gestured's extension adds to GNOME's quick settings. The
/// switch appears once an agent has sent it a state.
final class PauseSwitch {
  var isPaused = false { didSet { if isPaused != oldValue { show() } } }
  private let bus: any MessageBus

  init(_ bus: any MessageBus) { self.bus = bus }

  func start(onRequest: @escaping (Bool) -> Void) {
    let name = ShellExtension.endpoint.service
    bus.follow(name) { [unowned self] in show() }
    bus.onSignal(from: name, matching: "member='PauseRequested'") { onRequest($0 == [.flag(true)]) }
  }

  private func show() {
    guard bus.isOwned(ShellExtension.endpoint.service) else { return }
    bus.call(ShellExtension.endpoint, "ShowPaused", [.flag(isPaused)])
  }
}
