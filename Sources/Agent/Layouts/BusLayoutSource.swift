import Linux

/// Reads the index of the active keyboard layout from a desktop that provides it on the session bus.
final class BusLayoutSource: LayoutSource {
  private(set) var activeLayout: ActiveLayout?
  private let bus: any MessageBus
  private let endpoint: Endpoint
  private let method: String
  /// The D-Bus signals after which the index may have changed.
  private let signals: [String]

  private init(_ bus: any MessageBus, _ endpoint: Endpoint, method: String, signals: [String]) {
    self.bus = bus
    self.endpoint = endpoint
    self.method = method
    self.signals = signals
  }

  /// Returns the source for GNOME, which answers through gestured's extension.
  static func gnome(on bus: any MessageBus) -> BusLayoutSource {
    BusLayoutSource(bus, ShellExtension.endpoint, method: "GetLayout", signals: ["LayoutChanged"])
  }

  static func kwin(on bus: any MessageBus) -> BusLayoutSource {
    let kwin = Endpoint("org.kde.keyboard", "/Layouts", "org.kde.KeyboardLayouts")
    return BusLayoutSource(bus, kwin, method: "getLayout", signals: ["layoutChanged", "layoutListChanged"])
  }

  func followLayout(onChange: @escaping () -> Void) {
    bus.follow(endpoint.service) { [unowned self] in ask(onChange) }
    // Ask once now, because `follow` does not call back for a name whose owner is already known, such as the
    // name of gestured's GNOME extension.
    ask(onChange)
    for signal in signals {
      bus.onSignal(from: endpoint.service, matching: "member='\(signal)'") { [unowned self] _ in ask(onChange)
      }
    }
  }

  private func ask(_ onChange: @escaping () -> Void) {
    let take = { [self] (reply: [BusValue]?) in
      activeLayout = reply?.first?.int.map(ActiveLayout.index)
      onChange()
    }
    guard bus.isOwned(endpoint.service) else { return take(nil) }
    bus.call(endpoint.patiently, method, [], reply: take)
  }
}
