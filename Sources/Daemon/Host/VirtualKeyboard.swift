import CEventCodes
import Config
import Engine
import Linux
import Multitouch
import Wire

/// A uinput keyboard with only the keys that the bindings may use. Each method returns nil on success, and
/// otherwise the reason for the failure.
///
/// Mouse buttons and wheels are on the same device as the keys, since libinput does not keep the order of
/// events between two devices. The kernel releases all pressed keys when the device is destroyed, even if the
/// process was killed.
final class VirtualKeyboard {
  /// udev and libinput treat the device as a mouse too only if it has these axes and a left button.
  private static let pointerAxes: Set<EventCode> = [REL_X, REL_Y]

  private let isDryRun: Bool
  private var device: VirtualDevice?
  private var keys: Set<Key> = []
  private var events: [InputEvent] = []

  init(isDryRun: Bool) {
    self.isDryRun = isDryRun
    events.reserveCapacity(4 * (Chord.limit + 1))
  }

  /// Creates the device again if the set of keys has changed.
  func provide(_ wanted: Set<Key>) -> String? {
    guard wanted != keys || device == nil else { return nil }
    device = nil
    keys = wanted
    guard !wanted.isEmpty, !isDryRun else { return nil }
    var description = DeviceDescription()
    description.name = VirtualKeyboardIdentity.name
    description.identity[0] = VirtualKeyboardIdentity.bus
    description.identity[1] = VirtualKeyboardIdentity.vendor
    description.identity[2] = VirtualKeyboardIdentity.product
    description.codes[EV_KEY] = Set(wanted.filter { !$0.isWheel }.map(\.code))
    if wanted.contains(where: \.needsMouse) {
      description.codes[EV_KEY]?.insert(BTN_LEFT)
      description.codes[EV_REL] = Self.pointerAxes.union(wanted.filter(\.isWheel).map(\.code))
    }
    do { device = try VirtualDevice(description, phys: "gestured/keys") } catch {
      return "\(error); run gestured doctor"
    }
    return nil
  }

  func type(_ press: KeyPress) -> String? {
    events.removeAll(keepingCapacity: true)
    press.write(to: &events)
    do { try device?.write(events) } catch { return "\(error); restart the service" }
    return nil
  }
}
