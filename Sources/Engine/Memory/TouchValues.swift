import Multitouch

/// The last value of each of a device's keys and axes. The kernel sends only changes, so a recording that
/// starts in the middle needs them all.
struct TouchValues {
  private static let axesPerSlot = 16
  private static let firstButton = Int(Absolute.slot)
  private static let firstSlot = firstButton + Button.all.count

  private let slots: Int
  private let buttons: [UInt16]
  private let pointerAxes: [UInt16]
  private let contactAxes: [UInt16]
  private var values: [Int32]

  init(_ device: DeviceDescription, slots: Int) {
    self.slots = slots
    buttons = (device.codes[EventType.key] ?? []).filter(Button.all.contains).sorted()
    pointerAxes = device.axes.keys.filter { $0 < Absolute.slot }.sorted()
    contactAxes = device.axes.keys.filter { Absolute.perContact.contains($0) && $0 != Absolute.trackingID }
      .sorted()
    values = [Int32](repeating: 0, count: Self.firstSlot + slots * Self.axesPerSlot)
    for slot in 0..<slots { values[Self.index(of: Absolute.trackingID, in: slot)] = -1 }
  }

  func isDown(_ slot: Int) -> Bool { values[Self.index(of: Absolute.trackingID, in: slot)] >= 0 }

  mutating func apply(_ change: PackedEvent) {
    if change.isOfContact {
      values[Self.index(of: change.code, in: Int(change.slot))] = change.value
    } else if !change.isFrame {
      values[change.type == EventType.key ? Self.index(ofButton: change.code) : Int(change.code)] =
        change.value
    }
  }

  /// Adds all that is down. An empty slot is left out, since it still says where an earlier finger lifted.
  func stateAll(in touch: RecordedTouch) {
    for slot in 0..<slots where isDown(slot) {
      state(Absolute.trackingID, of: slot, in: touch)
      state(slot, in: touch)
    }
    for code in buttons where values[Self.index(ofButton: code)] != 0 {
      touch.append(PackedEvent(type: EventType.key, code: code, value: 1))
    }
    for code in pointerAxes {
      touch.append(PackedEvent(type: EventType.absolute, code: code, value: values[Int(code)]))
    }
  }

  func state(_ slot: Int, in touch: RecordedTouch) {
    for code in contactAxes { state(code, of: slot, in: touch) }
  }

  private func state(_ code: UInt16, of slot: Int, in touch: RecordedTouch) {
    touch.append(
      PackedEvent(
        type: EventType.absolute, slot: slot, code: code, value: values[Self.index(of: code, in: slot)]))
  }

  private static func index(of axis: UInt16, in slot: Int) -> Int {
    firstSlot + slot * axesPerSlot + Int(axis) % axesPerSlot
  }

  private static func index(ofButton code: UInt16) -> Int { firstButton + Int(code - Button.all.lowerBound) }
}
