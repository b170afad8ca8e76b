import CLinux
import Gestures
import Linux
import Multitouch

/// Reads the description and the events of the first touch device in a `libinput record` file, one event at a
/// time.
final class LibinputRecordReader {
  /// The most levels of YAML nesting that are accepted. A real recording has seven.
  private static let depthLimit = 16
  /// `tokenLimit` is the most bytes in one YAML token, and `listLimit` the most numbers in one list.
  private static let tokenLimit = 1 << 20
  private static let listLimit = 1024
  private static let malformed = "this list does not hold the numbers that libinput record writes there"

  private(set) var device = DeviceDescription()
  private let lines: LineReader
  private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
  private var terminalFilter = TerminalOutputFilter()
  private var pending: ArraySlice<UInt8> = []
  private var bytesSinceToken = 0
  private var readFailure: RecordingError?
  /// The parser's position in the YAML tree. For each open mapping, this holds the key whose value is being
  /// read, or nil if a key comes next. An open list is "-".
  private var path: [String?] = []
  /// The scalars that have been read of the innermost open list.
  private var items: [String] = []
  private var isFinished = false

  init(_ lines: LineReader) {
    self.lines = lines
    yaml_parser_initialize(parser)
    yaml_parser_set_input(
      parser,
      { reader, buffer, size, count in
        guard let reader, let count else { return 0 }
        let room = UnsafeMutableRawBufferPointer(start: buffer, count: size)
        return Unmanaged<LibinputRecordReader>.fromOpaque(reader).takeUnretainedValue().fill(
          room, &count.pointee) ? 1 : 0
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  func next() throws(RecordingError) -> InputEvent? {
    while !isFinished {
      var token = yaml_event_t()
      guard yaml_parser_parse(parser, &token) == 1 else { throw readFailure ?? syntaxError }
      defer { yaml_event_delete(&token) }
      bytesSinceToken = 0
      let line = token.start_mark.line + 1
      switch token.type {
      case YAML_MAPPING_START_EVENT, YAML_SEQUENCE_START_EVENT:
        guard path.count < Self.depthLimit else {
          throw RecordingError(
            line: line, "it nests past the limit of \(Self.depthLimit) levels; is this really a recording?")
        }
        path.append(token.type == YAML_SEQUENCE_START_EVENT ? "-" : nil)
        items = []
      case YAML_MAPPING_END_EVENT, YAML_SEQUENCE_END_EVENT:
        path.removeLast()
        let event = try closeCollection(at: line)
        closeValue()
        if let event { return event }
      case YAML_SCALAR_EVENT:
        let bytes = UnsafeBufferPointer(start: token.data.scalar.value, count: token.data.scalar.length)
        take(String(decoding: bytes, as: UTF8.self))
      case YAML_STREAM_END_EVENT: isFinished = true
      default: break
      }
    }
    guard device.kind != nil else {
      throw RecordingError("it has no touchpad or touchscreen; record one with libinput record")
    }
    return nil
  }

  private var syntaxError: RecordingError {
    let isCutOff = parser.pointee.eof == 1 && parser.pointee.unread <= 1
    let cause = String(nullable: parser.pointee.problem) ?? "it is not YAML"
    return isCutOff
      ? .cutOff(line: parser.pointee.context_mark.line + 1)
      : RecordingError(
        line: parser.pointee.problem_mark.line + 1,
        "\(cause); use the file as libinput record wrote it, indentation included")
  }

  private func fill(_ room: UnsafeMutableRawBufferPointer, _ count: inout Int) -> Bool {
    do throws(RecordingError) {
      if pending.isEmpty, let line = try lines.next() {
        pending = try terminalFilter.clean(line) + [UInt8(ascii: "\n")]
      }
      count = min(pending.count, room.count)
      room.copyBytes(from: pending.prefix(count))
      pending = pending.dropFirst(count)
      bytesSinceToken += count
      guard bytesSinceToken <= Self.tokenLimit else {
        throw RecordingError("a value is over the limit of 1 MiB; is this really a recording?")
      }
    } catch { readFailure = error }
    return readFailure == nil
  }

  private func take(_ scalar: String) {
    switch path.last {
    case nil: break
    case "-"?: if items.count < Self.listLimit { items.append(scalar) }
    case .some(nil): path[path.count - 1] = scalar
    default:
      if path == ["devices", "-", "evdev", "name"] { device.name = scalar }
      closeValue()
    }
  }

  private func closeValue() { if let last = path.last, last != "-" { path[path.count - 1] = nil } }

  /// Acts on the list or mapping that has just ended at `path`.
  private func closeCollection(at line: Int) throws(RecordingError) -> InputEvent? {
    guard path.starts(with: ["devices", "-"]) else { return nil }
    let place = path.dropFirst(2).map { $0 ?? "" }
    let malformed = RecordingError(line: line, Self.malformed)
    switch (place.prefix(2).joined(separator: "."), place.count) {
    case ("", 0): if device.kind == nil { device = DeviceDescription() } else { isFinished = true }
    case ("evdev.id", 2): device.identity = try numbers(count: 4, at: line)
    case ("evdev.properties", 2): device.properties = try codes(at: line)
    case ("evdev.codes", 3):
      guard let type = UInt16(place[2]).map(EventCode.init), type < EV_MAX else { throw malformed }
      if type != EV_SYN, type != EV_ABS {
        device.codes[type] = try codes(at: line)
      }
    case ("evdev.absinfo", 3):
      let range: [Int32] = try numbers(count: 5, at: line)
      guard let code = UInt16(place[2]).map(EventCode.init), code <= ABS_MAX else { throw malformed }
      device.axes[code] = AxisRange(
        minimum: range[0], maximum: range[1], fuzz: range[2], flat: range[3], resolution: range[4])
    case ("events.-", 4) where place[2] == "evdev" && device.kind != nil:
      let fields: [Int32] = try numbers(count: 5, at: line)
      guard let type = UInt16(exactly: fields[2]), let code = UInt16(exactly: fields[3]) else {
        throw malformed
      }
      return InputEvent(
        at: Instant(microseconds: Int64(fields[0]) * 1_000_000 + Int64(fields[1])), EventCode(type),
        EventCode(code), fields[4])
    default: break
    }
    return nil
  }

  /// Returns the current list as event codes. Numbers above `KEY_MAX` are dropped, because the kernel has no
  /// such code and an evemu file could not hold one.
  private func codes(at line: Int) throws(RecordingError) -> Set<EventCode> {
    let codes: [UInt16] = try numbers(at: line)
    return Set(codes.map(EventCode.init).filter { $0 <= KEY_MAX })
  }

  private func numbers<Number: FixedWidthInteger>(count: Int? = nil, at line: Int) throws(RecordingError)
    -> [Number]
  {
    let numbers = items.compactMap { Number($0) }
    guard numbers.count == count ?? items.count, numbers.count == items.count else {
      throw RecordingError(line: line, Self.malformed)
    }
    return numbers
  }
}
