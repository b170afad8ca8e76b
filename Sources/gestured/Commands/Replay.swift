import Formats
import Linux
import Multitouch

func replay(_ arguments: Arguments) throws {
  let settings = try ConfigSource(arguments).load().settings
  // Like evemu's own tools, it also takes the description as a first operand.
  let files = try arguments.operands.map(RecordingFile.init)
  guard let file = files.last(where: \.recording.hasEvents) ?? files.last else { return }
  let given = try arguments[.description].map(RecordingFile.init) ?? files.first { $0.path != file.path }
  let description =
    try given?.description ?? file.recording.description ?? file.neighbour?.description ?? file.description
  guard file.recording.hasEvents else {
    throw Failure(
      .badData,
      "\(file.path): it describes a device but has no events; name the file with the events too, or record some touches"
    )
  }
  try ReplayCommand(description, settings: settings, arguments).run(file.play)
}

/// A recording, and the name to blame its faults on.
private struct RecordingFile {
  let path: String
  let recording: Recording

  init(_ path: String) throws(Failure) {
    self.path = path
    let lines: LineReader
    do { lines = try LineReader(path: path) } catch {
      throw Failure(error.isPermission ? .permission : .noInput, "\(error); check the path")
    }
    do { recording = try Recording(lines) } catch { throw Self.failure(error, in: path) }
  }

  var description: DeviceDescription {
    get throws(Failure) {
      if let description = recording.description { return description }
      let cause =
        recording.hasEvents
        ? "it has events but no device description (the N:, B: and A: lines); add one from evemu-describe with --description FILE"
        : "it holds no device description and no events; make a recording with gestured record"
      throw Self.failure(RecordingError(line: 1, cause), in: path)
    }
  }

  /// The description that evemu's convention puts beside a file of events.
  var neighbour: RecordingFile? {
    get throws(Failure) {
      let stem =
        path.fileName.lastIndex(of: ".").map { path.dropLast(path.fileName[$0...].count) } ?? path[...]
      guard let found = [stem + ".prop", stem + ".desc"].map(String.init).first(where: Files.exists) else {
        return nil
      }
      return try RecordingFile(found)
    }
  }

  func play(_ body: (InputEvent) -> Void) throws(Failure) {
    do { try recording.play(body) } catch { throw Self.failure(error, in: path) }
  }

  private static func failure(_ error: RecordingError, in path: String) -> Failure {
    Failure(.badData, lines: ["\(path)\(error.line.map { ":\($0)" } ?? ""): \(error.message)"])
  }
}
