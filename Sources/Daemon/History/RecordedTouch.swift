import CEventCodes
import Gestures
import Multitouch

/// A key event, an axis event or the start of a frame, packed into a third of the size of an `input_event`.
struct PackedEvent {
  static let blank = PackedEvent(type: EV_MSC, code: 0, value: 0)

  private let packedType: UInt8
  /// The slot that the event applies to, if the event is for an `ABS_MT_` axis.
  let slot: UInt8
  private let packedCode: UInt16
  let value: Int32

  init(type: EventCode, slot: Int = 0, code: EventCode, value: Int32) {
    packedType = UInt8(truncatingIfNeeded: type)
    self.slot = UInt8(truncatingIfNeeded: slot)
    packedCode = UInt16(truncatingIfNeeded: code)
    self.value = value
  }

  /// Returns the marker for the start of a frame. It holds the low 32 bits of the time in microseconds, which
  /// is enough to compare times up to 35 minutes apart.
  static func frame(at time: Instant) -> PackedEvent {
    PackedEvent(type: EV_SYN, code: SYN_REPORT, value: Int32(truncatingIfNeeded: time.microseconds))
  }

  var type: EventCode { EventCode(packedType) }
  var code: EventCode { EventCode(packedCode) }
  var isFrame: Bool { type == EV_SYN }
  var isOfContact: Bool { type == EV_ABS && code > ABS_MT_SLOT }

  /// Returns the time between two frame markers.
  func microseconds(since earlier: PackedEvent) -> Int32 { value &- earlier.value }
}

/// The events of one recorded touch, in a buffer of fixed size.
final class RecordedTouch {
  /// The most events that are kept of a touch, which is about six seconds of three fingers at 140 Hz. Of a
  /// longer touch the start is kept, because that is where gestures are recognized.
  private static let limit = 12_288

  /// The number that identifies the touch in the history, or nil while the buffer is unused.
  var number: Int?
  var device = DeviceDescription()
  private var changes = [PackedEvent](repeating: .blank, count: limit)
  private var count = 0
  /// The index in `changes` at which the last frame starts.
  private var frameStart = 0
  private var isFull = false

  /// The touch as evdev events whose times start at zero. A frame that did not fit completely is left out.
  var events: [InputEvent] {
    var events: [InputEvent] = []
    var time = Instant.zero
    var slot = -1
    var frame: PackedEvent?
    for change in changes[..<(isFull ? frameStart : count)] {
      if change.isFrame {
        if let frame {
          events.append(.report(at: time))
          time = Instant(microseconds: time.microseconds + Int64(max(change.microseconds(since: frame), 0)))
        }
        frame = change
        continue
      }
      if change.isOfContact, Int(change.slot) != slot {
        slot = Int(change.slot)
        events.append(InputEvent(at: time, EV_ABS, ABS_MT_SLOT, Int32(slot)))
      }
      events.append(InputEvent(at: time, change.type, change.code, change.value))
    }
    return events + [.report(at: time)]
  }

  func append(_ change: PackedEvent) {
    isFull = count == Self.limit
    guard !isFull else { return }
    if change.isFrame { frameStart = count }
    changes[count] = change
    count += 1
  }

  func erase() {
    for index in 0..<count { changes[index] = .blank }
    number = nil
    count = 0
    isFull = false
  }
}
