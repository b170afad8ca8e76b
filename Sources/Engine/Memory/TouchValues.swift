import CEventCodes
import Multitouch

/// The last value of each of a device's keys and axes. The kernel sends only changes, so a recording that
/// starts in the middle needs them all.
struct TouchValues {
  private static let axesPerSlot = 16
  private static let firstButton = Int(ABS_MT_SLOT)
  private static let firstSlot = firstButton + EventCodes.buttons.count

  private let slots: Int
  private let buttons: [EventCode]
  private let pointerAxes: [EventCode]
  private let contactAxes: [EventCode]
  private var values: [Int32]

  init(_ device: DeviceDescription, slots: Int) {
    self.slots = slots
    buttons = (device.codes[EV_KEY] ?? []).filter(EventCodes.buttons.contains).sorted()
    pointerAxes = device.axes.keys.filter { $0 < ABS_MT_SLOT }.sorted()
    contactAxes = device.axes.keys.filter { EventCodes.contactAxes.contains($0) && $0 != ABS_MT_TRACKING_ID }
      .sorted()
    values = [Int32](repeating: 0, count: Self.firstSlot + slots * Self.axesPerSlot)
    for slot in 0..<slots { values[Self.index(of: ABS_MT_TRACKING_ID, in: slot)] = -1 }
  }

  func isDown(_ slot: Int) -> Bool { values[Self.index(of: ABS_MT_TRACKING_ID, in: slot)] >= 0 }

  mutating func apply(_ change: PackedEvent) {
    if change.isOfContact {
      values[Self.index(of: change.code, in: Int(change.slot))] = change.value
    } else if !change.isFrame {
      values[change.type == EV_KEY ? Self.index(ofButton: change.code) : Int(change.code)] =
        change.value
    }
  }

  /// Adds all that is down. An empty slot is left out, since it still says where an earlier finger lifted.
  func stateAll(in touch: RecordedTouch) {
    for slot in 0..<slots where isDown(slot) {
      state(ABS_MT_TRACKING_ID, of: slot, in: touch)
      state(slot, in: touch)
    }
    for code in buttons where values[Self.index(ofButton: code)] != 0 {
      touch.append(PackedEvent(type: EV_KEY, code: code, value: 1))
    }
    for code in pointerAxes {
      touch.append(PackedEvent(type: EV_ABS, code: code, value: values[Int(code)]))
    }
  }

  func state(_ slot: Int, in touch: RecordedTouch) {
    for code in contactAxes { state(code, of: slot, in: touch) }
  }

  private func state(_ code: EventCode, of slot: Int, in touch: RecordedTouch) {
    touch.append(
      PackedEvent(
        type: EV_ABS, slot: slot, code: code, value: values[Self.index(of: code, in: slot)]))
  }

  private static func index(of axis: EventCode, in slot: Int) -> Int {
    firstSlot + slot * axesPerSlot + Int(axis) % axesPerSlot
  }

  private static func index(ofButton code: EventCode) -> Int {
    firstButton + Int(code - EventCodes.buttons.lowerBound)
  }
}
