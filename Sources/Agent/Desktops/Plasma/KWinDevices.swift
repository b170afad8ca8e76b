import Linux

/// KWin's settings for the touch devices. It keeps a device and its clone set alike: Plasma's settings list both and
/// save them as one, but apply a change only to the one that was picked, which may be the silent original.
final class KWinDevices {
  private typealias Values = [String: BusValue]

  private static let kwin = KWinState.kwin

  private let bus: any MessageBus
  private let surroundings: any Surroundings
  private var watch: AnyObject?
  /// What each event node had at the last look.
  private var seen: [String: Values] = [:]
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus, _ surroundings: any Surroundings) {
    self.bus = bus
    self.surroundings = surroundings
  }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.kwin) { [unowned self] in
      seen = [:]
      watch = nil
      guard bus.isOwned(Self.kwin) else { return onChange() }
      // KWin signals no change of a setting, but saves each at once.
      watch = surroundings.watch(config: "kcminputrc") { [unowned self] in look() }
      look()
    }
    for signal in ["deviceAdded", "deviceRemoved"] {
      let rule = "interface='\(Self.kwin).InputDeviceManager',member='\(signal)'"
      bus.onSignal(from: Self.kwin, matching: rule) { [unowned self] in
        // A node's name is used again for other devices.
        if let node = $0.first?.text { seen[node] = nil }
        look()
      }
    }
  }

  func sendEvents(of node: String) -> SendEvents {
    SendEvents(
      isDisabled: seen[node]?["enabled"] == .flag(false),
      besideMouse: seen[node]?["disableEventsOnExternalMouse"] == .flag(true))
  }

  private static func endpoint(_ node: String) -> Endpoint {
    Endpoint(kwin, "/org/kde/KWin/InputDevice/\(node)", kwin + ".InputDevice").patiently
  }

  private func look() {
    let pairs = surroundings.clones
    for pair in pairs { compare(pair.original, pair.clone) }
    for node in surroundings.touchNodes.map(\.sysname) where !pairs.contains(where: { $0.clone == node }) {
      bus.properties(of: Self.endpoint(node)) { [self] in
        seen[node] = $0
        onChange()
      }
    }
  }

  private func compare(_ original: String, _ clone: String) {
    bus.properties(of: Self.endpoint(original)) { [self] first in
      bus.properties(of: Self.endpoint(clone)) { [self] second in
        guard let first, let second else { return }
        let toClone = changes(of: original, to: first).filter { second[$0.key] != $0.value }
        let toOriginal = changes(of: clone, to: second).filter {
          first[$0.key] != $0.value && toClone[$0.key] == nil
        }
        set(toClone, on: clone)
        set(toOriginal, on: original)
        // A copy changes nothing in the file, and the next look must not take it for the user's change.
        if toClone.isEmpty, toOriginal.isEmpty { onChange() } else { compare(original, clone) }
      }
    }
  }

  /// The settings that have changed since the last look. Whatever cannot be set never changes.
  private func changes(of node: String, to values: Values) -> Values {
    guard let old = seen.updateValue(values, forKey: node) else { return [:] }
    return values.filter { name, value in
      switch value {
      case .flag, .int, .double, .text: old[name] != value
      case .unsigned, .variant, .list, .dictionary: false
      }
    }
  }

  /// A choice such as the scroll method is several flags, and the one that is turned on must have the last word.
  private func set(_ values: Values, on node: String) {
    let sorted = values.sorted { $0.key < $1.key }
    for (name, value) in sorted.filter({ $0.value != .flag(true) })
      + sorted.filter({ $0.value == .flag(true) })
    {
      bus.set(name, of: Self.endpoint(node), to: value)
    }
  }
}
