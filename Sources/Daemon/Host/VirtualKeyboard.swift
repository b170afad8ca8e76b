import Config
import Gestures
import Linux
import Multitouch

/// A keyboard with only the keys that the bindings use. Its methods return why they failed, if they did.
final class VirtualKeyboard {
  private static let virtualBus: UInt16 = 0x06

  private let isDryRun: Bool
  private var device: VirtualDevice?
  private var codes: Set<UInt16> = []
  private var events: [InputEvent] = []

  init(isDryRun: Bool) { self.isDryRun = isDryRun }

  /// Makes the device anew if the keys have changed.
  func provide(_ wanted: Set<UInt16>) -> String? {
    guard wanted != codes || device == nil else { return nil }
    device = nil
    codes = wanted
    guard !wanted.isEmpty, !isDryRun else { return nil }
    var description = DeviceDescription()
    description.name = "gestured keys"
    description.identity[0] = Self.virtualBus
    description.codes[EventType.key] = wanted
    do { device = try VirtualDevice(description, phys: "gestured/keys") } catch {
      return "\(error); run gestured doctor"
    }
    return nil
  }

  /// The presses and releases go in one write, so that not even a crash can leave a key down.
  func type(_ chord: Chord) -> String? {
    events.removeAll(keepingCapacity: true)
    for key in chord.keys { append(key, value: 1) }
    for key in chord.keys.reversed() { append(key, value: 0) }
    do { try device?.write(events) } catch { return "\(error); restart the service" }
    return nil
  }

  /// The kernel replaces a time of zero with the present.
  private func append(_ key: Key, value: Int32) {
    events.append(InputEvent(at: .zero, EventType.key, key.code, value))
    events.append(.report(at: .zero))
  }
}
