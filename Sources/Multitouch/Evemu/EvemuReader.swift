import CEventCodes
import Gestures

/// The reason why a recording cannot be read.
package struct RecordingError: Error, Equatable {
  /// The number of the faulty line, counted from 1, or nil if the fault concerns the whole file.
  package var line: Int?
  /// A message that gives the fault's cause and its remedy.
  package var message: String

  package init(line: Int? = nil, _ message: String) {
    self.line = line
    self.message = message
  }

  /// Returns the error for a file that ends in the middle of a line.
  package static func cutOff(line: Int) -> RecordingError {
    RecordingError(line: line, "the last line is cut off; delete it, or record again and stop with Ctrl-C")
  }
}

/// Reads the evemu format a line at a time, so that memory does not grow with a recording's length.
package struct EvemuReader {
  /// The most bytes in a capability mask. The kernel's longest mask is that of the 768 key codes.
  private static let maskLimit = 96
  /// The greatest timestamp, in seconds. It lies far beyond any epoch time, and far below an overflow of
  /// microseconds.
  private static let timeLimit: Int64 = 1 << 40

  /// The device's description, as far as it has been read.
  package private(set) var device = DeviceDescription()
  /// The number of the last line read.
  package private(set) var line = 0
  /// The index of the current recording, counted from 0, in a file of several recordings that were joined
  /// with `cat`.
  package private(set) var recordingIndex = 0
  /// The number of bytes read so far of each event type's capability mask. The mask of properties is stored
  /// under -1.
  private var maskLengths: [Int: Int] = [:]
  private var hasEvents = false

  package init() {}

  /// Reads one line without its line break, and returns the event if the line holds one. `isCutOff` says that
  /// the file ended before the line break.
  package mutating func read(_ text: ArraySlice<UInt8>, isCutOff: Bool = false) throws(RecordingError)
    -> InputEvent?
  {
    line += 1
    var fields = EvemuFields(line == 1 && text.starts(with: [0xef, 0xbb, 0xbf]) ? text.dropFirst(3) : text)
    func unreadable(_ expected: String) -> RecordingError {
      let remedy = "replay reads what gestured record, evemu-record or libinput record wrote"
      return isCutOff ? .cutOff(line: line) : RecordingError(line: line, "expected \(expected); \(remedy)")
    }
    guard let tag = fields.nextTag() else {
      if fields.isAtEnd { return nil }
      throw unreadable("an evemu line, which starts with N:, I:, P:, B:, A: or E:")
    }
    if tag == "E" {
      hasEvents = true
      // In a line that was cut off, the value may have lost digits. Only a `SYN_REPORT` can be trusted there.
      guard let event = Self.event(from: &fields), !isCutOff || event.isReport else {
        throw unreadable("an event such as \"E: 0.120000 0003 0035 512\"")
      }
      return event
    }
    guard !hasEvents else { return try skipRepeatedDescription(tag, &fields) }
    guard describe(tag, &fields) else { throw unreadable("a well-formed \(tag): line") }
    return nil
  }

  /// Skips a description line that follows events. Recordings that were joined with `cat` repeat their
  /// header.
  private mutating func skipRepeatedDescription(_ tag: Unicode.Scalar, _ fields: inout EvemuFields)
    throws(RecordingError) -> InputEvent?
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
