import Linux

/// Reads KWin's settings for the touch devices, and keeps the settings of each grabbed device and its uinput
/// clone in sync. Plasma's System Settings lists both devices and saves them as one, but applies a change
/// only to the selected device, which may be the grabbed original that sends no events.
final class KWinDevices {
  /// A device's D-Bus properties, keyed by name.
  private typealias Values = [String: BusValue]

  private static let kwin = KWinState.kwin

  private let bus: any MessageBus
  private let environment: any SessionEnvironment
  private var watch: AnyObject?
  /// The settings of each event node when they were last read.
  private var lastSettings: [String: Values] = [:]
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    self.bus = bus
    self.environment = environment
  }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.kwin) { [unowned self] in
      lastSettings = [:]
      watch = nil
      guard bus.isOwned(Self.kwin) else { return onChange() }
      // KWin sends no signal when a setting changes, but it saves each change to this file at once.
      watch = environment.watch(config: "kcminputrc") { [unowned self] in readSettings() }
      readSettings()
    }
    for signal in ["deviceAdded", "deviceRemoved"] {
      let rule = "interface='\(Self.kwin).InputDeviceManager',member='\(signal)'"
      bus.onSignal(from: Self.kwin, matching: rule) { [unowned self] in
        // Forget the node's settings, because the kernel reuses a node's name for other devices.
        if let node = $0.first?.text { lastSettings[node] = nil }
        readSettings()
      }
    }
  }

  func sendEvents(of node: String) -> SendEvents {
    SendEvents(
      isDisabled: lastSettings[node]?["enabled"] == .flag(false),
      besideMouse: lastSettings[node]?["disableEventsOnExternalMouse"] == .flag(true))
  }

  private static func endpoint(_ node: String) -> Endpoint {
    Endpoint(kwin, "/org/kde/KWin/InputDevice/\(node)", kwin + ".InputDevice").patiently
  }

  private func readSettings() {
    let pairs = environment.clones
    for pair in pairs { synchronize(pair.original, pair.clone) }
    for node in environment.touchNodes.map(\.sysname) where !pairs.contains(where: { $0.clone == node }) {
      bus.properties(of: Self.endpoint(node)) { [self] in
        lastSettings[node] = $0
        onChange()
      }
    }
  }

  private func synchronize(_ original: String, _ clone: String) {
    bus.properties(of: Self.endpoint(original)) { [self] first in
      bus.properties(of: Self.endpoint(clone)) { [self] second in
        guard let first, let second else { return }
        let toClone = changes(of: original, to: first).filter { second[$0.key] != $0.value }
        let toOriginal = changes(of: clone, to: second).filter {
          first[$0.key] != $0.value && toClone[$0.key] == nil
        }
        set(toClone, on: clone)
        set(toOriginal, on: original)
        // Copying a setting does not change the file, so read both devices again now. Otherwise the next read
        // would mistake the copy for a change by the user.
        if toClone.isEmpty, toOriginal.isEmpty { onChange() } else { synchronize(original, clone) }
      }
    }
  }

  /// Stores a node's settings, and returns those that changed since the last read. Read-only properties never
  /// change, so they need no filter.
  private func changes(of node: String, to values: Values) -> Values {
    guard let old = lastSettings.updateValue(values, forKey: node) else { return [:] }
    return values.filter { name, value in
      switch value {
      case .flag, .int, .double, .text: old[name] != value
      default: false
      }
    }
  }

  /// Writes settings to a device. A choice such as the scroll method consists of several flags, so flags that
  /// are turned on are written last, and take effect.
  private func set(_ values: Values, on node: String) {
    let sorted = values.sorted { $0.key < $1.key }
    for (name, value) in sorted.filter({ $0.value != .flag(true) })
      + sorted.filter({ $0.value == .flag(true) })
    {
      bus.set(name, of: Self.endpoint(node), to: value)
    }
  }
}
