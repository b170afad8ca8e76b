import Multitouch

/// A recording that is read as it is played: evemu, or the YAML of `libinput record`.
package final class Recording {
  /// Nil if the file has events alone.
  package private(set) var description: DeviceDescription?
  /// The next event, and the number of the recording in the file that it belongs to.
  private let read: () throws(RecordingError) -> (event: InputEvent, part: Int)?
  private var first: (event: InputEvent, part: Int)?

  /// Reads up to the first event.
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
          if let event = try reader.read(line, isCutOff: lines.isCutOff) {
            return (event, reader.recordingIndex)
          }
        }
        return nil
      }
      first = try read()
      device = reader.device
    }
    description = device.axes.isEmpty && device.codes.isEmpty ? nil : device
  }

  package var hasEvents: Bool { first != nil }

  /// `atSeam` is called between two recordings that were joined.
  package func play(_ body: (InputEvent) -> Void, betweenRecordings: () -> Void = {}) throws(RecordingError) {
    var next = first
    while let (event, part) = next {
      body(event)
      next = try read()
      if let next, next.part != part { betweenRecordings() }
    }
  }
}
