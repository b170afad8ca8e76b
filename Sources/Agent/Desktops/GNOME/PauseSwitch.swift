import Linux
import Wire

/// Controls the switch for pausing gestures that gestured's extension adds to GNOME's quick settings. The
/// switch appears once an agent has sent it a state.
final class PauseSwitch {
  /// What the switch shows. The raw values are the words that the extension takes.
  enum State: String {
    case on, paused, stopped
  }

  var state = State.stopped { didSet { if state != oldValue { show() } } }
  /// Called when the user flips the switch. The switch moves only when `state` is set.
  var send: (PersonalLine) -> Void = { _ in }
  private let bus: any MessageBus

  init(_ bus: any MessageBus) {
    self.bus = bus
    let name = ShellExtension.endpoint.service
    bus.follow(name) { [unowned self] in show() }
    bus.onSignal(from: name, matching: "member='PauseRequested'") { [unowned self] in
      send(.pause($0 == [.flag(true)] ? .begin(seconds: nil) : .end))
    }
  }

  private func show() {
    guard bus.isOwned(ShellExtension.endpoint.service) else { return }
    bus.call(ShellExtension.endpoint, "ShowState", [.text(state.rawValue)])
  }
}
