import Linux

/// Reads KWin's settings for the touch devices, and keeps the settings of each grabbed device and its uinput
/// clone in sync. Plasma's System Settings lists both devices and saves them as one, but applies a change
/// only to the selected device, which may be the grabbed original that sends no events.
///
/// A user may untick one of the two entries to be rid of the duplicate, which would disable both. So only
/// the first entry, which System Settings shows by default, can disable the device, and a notification
/// explains what has happened.
final class KWinDevices {
  /// A device's D-Bus properties, keyed by name.
  private typealias Values = [String: BusValue]

  private static let kwin = KWinState.kwin
  private static let manager = Endpoint(kwin, "/org/kde/KWin/InputDevice", kwin + ".InputDeviceManager")
    .patiently
  private static let explanation =
    "gestured makes System Settings list it twice, but both entries are this one device. "

  private let bus: any MessageBus
  private let environment: any SessionEnvironment
  private let notifier: MessageNotifier
  private var watch: AnyObject?
  /// The settings of each event node when they were last read.
  private var lastSettings: [String: Values] = [:]
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    self.bus = bus
    self.environment = environment
    notifier = MessageNotifier(bus)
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
      let rule = "interface='\(Self.manager.interface)',member='\(signal)'"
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
    bus.property("devicesSysNames", of: Self.manager) { [self] listed in
      for (original, clone) in pairs {
        let first = listed?.list.first { $0 == .text(original) || $0 == .text(clone) }
        if first == .text(clone) { synchronize(clone, original) } else { synchronize(original, clone) }
      }
    }
    for node in environment.touchNodes.map(\.sysname) where !pairs.contains(where: { $0.clone == node }) {
      bus.properties(of: Self.endpoint(node)) { [self] in
        lastSettings[node] = $0
        onChange()
      }
    }
  }

  /// Copies the changes of each of two nodes to the other. `first` is the one that Plasma lists first.
  private func synchronize(_ first: String, _ second: String) {
    bus.properties(of: Self.endpoint(first)) { [self] ofFirst in
      bus.properties(of: Self.endpoint(second)) { [self] ofSecond in
        guard let ofFirst, let ofSecond else { return }
        var toSecond = changes(of: first, to: ofFirst).filter { ofSecond[$0.key] != $0.value }
        var toFirst = changes(of: second, to: ofSecond).filter {
          ofFirst[$0.key] != $0.value && toSecond[$0.key] == nil
        }
        let name = ofFirst["name"]?.text ?? first
        if toSecond["enabled"] == .flag(false) {
          notifier.show(
            "\(name) is switched off",
            Self.explanation
              + "To switch it on again, tick either entry. A touchpad's on-off key works too.")
        } else if toFirst["enabled"] == .flag(false) {
          (toFirst["enabled"], toSecond["enabled"]) = (nil, .flag(true))
          notifier.show(
            "\(name) stays on",
            Self.explanation
              + "To switch it off, untick the first entry.")
        }
        set(toSecond, on: second)
        set(toFirst, on: first)
        // Copying a setting does not change the file, so read both devices again now. Otherwise the next read
        // would mistake the copy for a change by the user.
        if toSecond.isEmpty, toFirst.isEmpty { onChange() } else { synchronize(first, second) }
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
