import Linux
import Wire

/// Follows GNOME's focused window, and its single setting that disables all touchpads, through gestured's
/// Shell extension.
final class ShellState: DesktopStateSource {
  private(set) var focus: FocusedWindow?
  private let bus: any MessageBus
  private var pads = SendEvents.enabled
  private var onChange: (DesktopStateChange) -> Void = { _ in }

  init(_ bus: any MessageBus) { self.bus = bus }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    let name = ShellExtension.endpoint.service
    bus.follow(name) { [unowned self] in
      guard bus.isOwned(name) else { return update([]) }
      bus.call(ShellExtension.endpoint.patiently, "GetState", []) { [self] in update($0 ?? []) }
    }
    bus.onSignal(from: name, matching: "member='StateChanged'") { [unowned self] in update($0) }
  }

  func sendEvents(of node: TouchNode) -> SendEvents { node.isPad ? pads : .enabled }

  private func update(_ state: [BusValue]) {
    let before = pads
    focus =
      state.count == 3
      ? FocusedWindow(application: state[0].text, isFullscreen: state[1] == .flag(true)) : nil
    pads = SendEvents(word: state.last?.text)
    onChange(.focus)
    if (before, pads) != (.enabled, .enabled) { onChange(.devices) }
  }
}
