import Engine
import Gestures
import LinuxIO
import Multitouch

/// A virtual keyboard with only the keys that the bindings use.
final class Keyboard {
  private static let virtualBus: UInt16 = 0x06

  private var device: VirtualDevice?
  private var codes: Set<UInt16> = []
  private var events: [InputEvent] = []

  /// Makes the device anew if the keys have changed, and returns why there is none if one is needed.
  func provide(for settings: Settings) -> String? {
    let wanted = Set(settings.actions.flatMap(\.allKeys).map(\.code))
    guard wanted != codes || device == nil else { return nil }
    (device, codes) = (nil, wanted)
    guard !wanted.isEmpty else { return nil }
    var description = DeviceDescription()
    (description.name, description.identity[0], description.codes[EventType.key]) = (
      "gestured keys", Self.virtualBus, wanted
    )
    do { device = try VirtualDevice(description, phys: "gestured/keys") } catch {
      return "\(error); run gestured doctor"
    }
    return nil
  }

  /// The presses and releases go in one write, so that not even a crash can leave a key down.
  func type(_ keys: [Key]) {
    events.removeAll(keepingCapacity: true)
    for key in keys { append(key, value: 1) }
    for key in keys.reversed() { append(key, value: 0) }
    events.withUnsafeBufferPointer { try? device?.write($0) }
  }

  /// The kernel replaces a time of zero with the present.
  private func append(_ key: Key, value: Int32) {
    events.append(InputEvent(at: .zero, EventType.key, key.code, value))
    events.append(.report(at: .zero))
  }
}
