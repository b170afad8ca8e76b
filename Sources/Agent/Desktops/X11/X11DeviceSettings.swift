import Linux
import X11

/// Keeps the XInput settings of each grabbed device and its uinput clone in sync. Xfce, Plasma and many
/// scripts change only the first device of a name, which is the grabbed original that sends no events. A
/// change to the clone is copied too, so that the original is right whenever the service stops.
final class X11DeviceSettings {
  private typealias Settings = [String: XDeviceSetting]

  private static let (enabled, node) = ("Device Enabled", "Device Node")
  /// A property that the agent puts on each device that it has synchronized. The server and the kernel give a
  /// new clone the old one's id and node, so only the absence of this property shows that the clone is new.
  private static let marker = "gestured Synchronized"
  private static let identityMatrix = ([1, 0, 0, 0, 1, 0, 0, 0, 1] as [Float]).withUnsafeBytes(Array.init)

  private let environment: any SessionEnvironment
  private let notifier: MessageNotifier
  private var server: (any XServer)?
  /// The settings of each X device after its last synchronization. A setting that could not be copied is left
  /// out, so that it counts as changed and is tried again.
  private var lastSettings: [UInt16: Settings] = [:]

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    notifier = MessageNotifier(bus)
    self.environment = environment
    guard environment.isX11 else { return }
    server = environment.openDisplay { [unowned self] _ in synchronize() }
  }

  private func synchronize() {
    guard let server else { return }
    // A device that also has keys is two X devices, which the server numbers in the same order for both.
    let devices = Dictionary(grouping: server.devices.sorted()) {
      String(decoding: server.property(Self.node, ofDevice: $0).prefix { $0 != 0 }, as: UTF8.self).fileName
    }
    for pair in environment.clones {
      for (original, clone) in zip(devices[pair.original] ?? [], devices[pair.clone] ?? []) {
        let (first, second) = (server.settings(ofDevice: original), server.settings(ofDevice: clone))
        // The server disables a device as it removes it, which must never be copied from a clone that has
        // gone. A device that is already removed has no settings.
        guard first[Self.node] != nil, second[Self.node] != nil,
          environment.clones.contains(where: { $0 == pair })
        else { continue }
        synchronize((original, first), (clone, second), on: server)
      }
    }
  }

  private func synchronize(
    _ original: (id: UInt16, settings: Settings), _ clone: (id: UInt16, settings: Settings),
    on server: any XServer
  ) {
    let isNewClone = original.settings[Self.marker] != nil && clone.settings[Self.marker] == nil
    let originalBefore = isNewClone ? [:] : previous(original.settings, of: original.id)
    let cloneBefore = previous(clone.settings, of: clone.id)
    (lastSettings[original.id], lastSettings[clone.id]) = (original.settings, clone.settings)
    // A disabled device refuses libinput's settings, so the switch is copied last.
    let names = original.settings.keys.filter { $0 != Self.enabled && $0 != Self.node }.sorted()
    for name in names + [Self.enabled] {
      guard let first = original.settings[name], let second = clone.settings[name], first != second else {
        continue
      }
      if first != originalBefore[name] {
        copy(name, first, from: original.id, to: clone.id, on: server)
      } else if second != cloneBefore[name] {
        copy(name, second, from: clone.id, to: original.id, on: server)
      }
    }
    for device in [original, clone] where device.settings[Self.marker] == nil {
      _ = server.set(Self.marker, ofDevice: device.id, to: XDeviceSetting([1], type: server.atom("INTEGER")))
    }
  }

  /// Writes one setting, and records the result so that the write's own event is not taken for a change.
  private func copy(
    _ name: String, _ value: XDeviceSetting, from source: UInt16, to target: UInt16, on server: any XServer
  ) {
    if server.set(name, ofDevice: target, to: value) {
      lastSettings[target]?[name] = value
      // Scripts switch a pad off on purpose, and often, so this is explained only once.
      guard name == Self.enabled, value.bytes == [0], environment.isFirstTime(for: "x11-switched-off") else {
        return
      }
      notifier.show(
        "A touch device is switched off",
        "gestured makes your settings list it twice, but both entries are one device. Switch either one on to use it again."
      )
    } else {
      lastSettings[source]?[name] = nil
    }
  }

  /// Returns the settings against which a device's changes are found. For a device that this agent has not
  /// seen, those are its defaults, so that whatever the desktop or a script set earlier counts as a change.
  private func previous(_ settings: Settings, of device: UInt16) -> Settings {
    if settings[Self.marker] != nil, let last = lastSettings[device] { return last }
    var defaults: Settings = [:]
    for (name, var value) in settings {
      let bytes: [UInt8]? =
        switch name {
        case Self.enabled: [1]
        case "Coordinate Transformation Matrix": Self.identityMatrix
        case XDeviceSetting.buttonMap: value.bytes.indices.map { UInt8(clamping: $0 + 1) }
        default: settings[name + " Default"]?.bytes
        }
      guard let bytes else { continue }
      value.bytes = bytes
      defaults[name] = value
    }
    return defaults
  }
}
