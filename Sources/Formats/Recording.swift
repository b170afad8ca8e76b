import Multitouch

/// A recording of touch events in the format of evemu or of `libinput record`. The file is read while it is
/// played.
package final class Recording {
  /// The description of the recorded device, or nil if the file has only events.
  package private(set) var description: DeviceDescription?
  /// Reads the next event, with the index of its recording in a file of several joined recordings.
  private let read: () throws(RecordingError) -> (event: InputEvent, part: Int)?
  private var first: (event: InputEvent, part: Int)?

  /// Detects the recording's format, and reads the file up to its first event.
  package init(_ lines: LineReader) throws(RecordingError) {
    let head = try lines.preview()
    guard !head.starts(with: [0x1f, 0x8b]) else {
      throw RecordingError("the file is compressed; unpack it with gunzip first")
    }
    guard !head.contains(0) else {
      throw RecordingError(
        "the file is UTF-16 or binary; replay reads the UTF-8 text that gestured record writes")
    }
    let device: DeviceDescription
    if head.split(separator: UInt8(ascii: "\n")).contains(where: {
      $0.starts(with: "ndevices:".utf8) || $0.starts(with: "devices:".utf8)
    }) {
      let reader = LibinputRecordReader(lines)
      read = { () throws(RecordingError) in try reader.next().map { ($0, 0) } }
      first = try read()
      device = reader.device
    } else {
      var reader = EvemuReader()
      read = { () throws(RecordingError) in
        while let line = try lines.next() {
          guard let event = try reader.read(line, isCutOff: lines.isCutOff) else { continue }
          return (event, reader.recordingIndex)
        }
        return nil
      }
      first = try read()
      device = reader.device
    }
    description = device.axes.isEmpty && device.codes.isEmpty ? nil : device
  }

  package var hasEvents: Bool { first != nil }

  /// Calls `body` with each event. In a file of several joined recordings, `betweenRecordings` is called
  /// where one ends and the next begins.
  package func play(_ body: (InputEvent) -> Void, betweenRecordings: () -> Void = {}) throws(RecordingError) {
    var next = first
    while let (event, part) = next {
      body(event)
      next = try read()
      if let next, next.part != part { betweenRecordings() }
    }
  }
}
