import CEventCodes
import Gestures

/// Why a recording cannot be read.
package struct RecordingError: Error, Equatable {
  /// Counts from 1; nil for a fault of the whole file.
  package var line: Int?
  /// The cause and the remedy.
  package var message: String

  package init(line: Int? = nil, _ message: String) {
    self.line = line
    self.message = message
  }
}

/// Reads the evemu format a line at a time, so that memory does not grow with a recording's length.
package struct EvemuReader {
  /// Bytes of a bit mask: the 768 key codes, which is the longest that the kernel has.
  private static let maskLimit = 96
  /// Seconds. It lies far beyond any epoch time, and far below an overflow of microseconds.
  private static let timeLimit: Int64 = 1 << 40

  /// The description, as far as it has been read.
  package private(set) var device = DeviceDescription()
  /// The number of the last line read.
  package private(set) var line = 0
  /// How many further recordings have begun, in a file that was joined with `cat`.
  package private(set) var recordingIndex = 0
  /// How many bytes of each mask have been read; the properties count as type -1.
  private var maskLengths: [Int: Int] = [:]
  private var hasEvents = false

  package init() {}

  /// Reads one line, without its line break. `isCutOff` says that the file ended without one.
  package mutating func read(_ text: ArraySlice<UInt8>, isCutOff: Bool = false) throws(RecordingError)
    -> InputEvent?
  {
    line += 1
    var fields = EvemuFields(line == 1 && text.starts(with: [0xef, 0xbb, 0xbf]) ? text.dropFirst(3) : text)
    guard let tag = fields.nextTag() else {
      if fields.isAtEnd { return nil }
      throw unreadable(isCutOff ? nil : "an evemu line, which starts with N:, I:, P:, B:, A: or E:")
    }
    if tag == "E" {
      hasEvents = true
      // Without its line break, a value may have lost digits. Only a frame's end can be trusted there.
      guard let event = Self.event(from: &fields), !isCutOff || event.isReport else {
        throw unreadable(isCutOff ? nil : "an event such as \"E: 0.120000 0003 0035 512\"")
      }
      return event
    }
    guard !hasEvents else { return try skipRepeatedDescription(tag, &fields) }
    guard describe(tag, &fields) else { throw unreadable(isCutOff ? nil : "a well-formed \(tag): line") }
    return nil
  }

  private func unreadable(_ expected: String?) -> RecordingError {
    guard let expected else {
      return RecordingError(
        line: line, "the last line is cut off; delete it, or record again and stop with Ctrl-C")
    }
    return RecordingError(
      line: line,
      "expected \(expected); replay reads what gestured record, evemu-record or libinput record wrote")
  }

  /// Recordings that were joined with `cat` repeat their header.
  private mutating func skipRepeatedDescription(_ tag: Unicode.Scalar, _ fields: inout EvemuFields)
    throws(RecordingError)
    -> InputEvent?
  {
    if tag == "N", !device.name.isEmpty, fields.rest() != device.name {
      throw RecordingError(line: line, "a second device starts here; give each device a file of its own")
    }
    if tag == "N" { recordingIndex += 1 }
    return nil
  }

  private mutating func describe(_ tag: Unicode.Scalar, _ fields: inout EvemuFields) -> Bool {
    switch tag {
    case "N":
      device = DeviceDescription()
      maskLengths = [:]
      device.name = fields.rest()
    case "I":
      device.identity = (0..<4).compactMap { _ in fields.next(radix: 16) }
      guard device.identity.count == 4 else { return false }
    case "P":
      guard let bits = mask(-1, &fields) else { return false }
      device.properties.formUnion(bits)
    case "B":
      guard let type = fields.nextCode(), type <= EV_MAX, let bits = mask(Int(type), &fields) else {
        return false
      }
      if type != EV_SYN, type != EV_ABS, !bits.isEmpty {
        device.codes[type, default: []].formUnion(bits)
      }
    case "A":
      guard let code = fields.nextCode(), code <= ABS_MAX,
        let minimum: Int32 = fields.next(),
        let maximum: Int32 = fields.next(), let fuzz: Int32 = fields.next(), let flat: Int32 = fields.next()
      else { return false }
      // Files from before evemu 1.1 have no resolution.
      device.axes[code] = AxisRange(
        minimum: minimum, maximum: maximum, fuzz: fuzz, flat: flat, resolution: fields.next() ?? 0)
    case "L", "S": return true
    default: return false
    }
    return fields.isAtEnd
  }

  private mutating func mask(_ type: Int, _ fields: inout EvemuFields) -> [EventCode]? {
    var bits: [EventCode] = []
    while let byte: UInt8 = fields.next(radix: 16) {
      let offset = maskLengths[type, default: 0]
      guard offset < Self.maskLimit else { return nil }
      maskLengths[type] = offset + 1
      for bit in 0..<8 where byte >> bit & 1 == 1 { bits.append(EventCode(offset * 8 + bit)) }
    }
    return bits
  }

  private static func event(from fields: inout EvemuFields) -> InputEvent? {
    guard let microseconds = fields.nextMicroseconds(limit: timeLimit),
      let type = fields.nextCode(),
      let code = fields.nextCode(), let value: Int32 = fields.next(), fields.isAtEnd
    else { return nil }
    return InputEvent(at: Instant(microseconds: microseconds), type, code, value)
  }
}
