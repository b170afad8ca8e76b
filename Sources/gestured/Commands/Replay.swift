import Formats
import Linux
import Multitouch
import Replay

/// Runs `gestured replay`, which plays recordings through the gesture engine.
func replay(_ arguments: Arguments) throws {
  let (system, personal) = (try ConfigSource(arguments).load(), ConfigSource(personal: arguments))
  let settings = (personal.isExplicit ? try personal.load(over: system).config : system).settings
  // As with evemu's own tools, the device description may also be given as the first operand.
  let files = try arguments.operands.map(RecordingFile.init)
  let given = try arguments[.description].map(RecordingFile.init) ?? files.first { !$0.recording.hasEvents }
  let playable = files.filter(\.recording.hasEvents)
  var read = files.map(\.path) + [given?.path].compactMap { $0 }
  // Consecutive recordings of the same device are played as one replay.
  var runs: [(device: DeviceDescription, files: [RecordingFile])] = []
  for file in playable.isEmpty ? files : playable {
    read += file.neighbourPaths.filter(Files.exists)
    let device =
      try given?.description ?? file.recording.description ?? file.neighbour?.description
      ?? playable.compactMap(\.recording.description).first ?? file.description
    guard file.recording.hasEvents else {
      throw Failure(
        .badData,
        "\(file.path): it describes a device but has no events; name the file with the events too, or record some touches"
      )
    }
    if runs.last?.device == device {
      runs[runs.count - 1].files.append(file)
    } else {
      runs.append((device, [file]))
    }
  }
  guard runs.count == 1 || !arguments.has(.forwarded) && !arguments.has(.svg) else {
    throw Failure(
      .usage, "--forwarded and --svg show one device, and these recordings are of several; replay each alone")
  }
  let outputs = try ReplayOutputs(arguments, protecting: read)
  for (device, files) in runs {
    try ReplayCommand(device, settings: settings, arguments, outputs).run { replay in
      for (index, file) in files.enumerated() {
        if index > 0 { replay.endRecording() }
        try file.play(in: replay)
      }
    }
  }
}

/// A recording together with its path, which error messages name.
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

  /// The paths at which, by evemu's convention, the device description for a file of events may lie.
  var neighbourPaths: [String] {
    let stem = path.fileName.lastIndex(of: ".").map { path.dropLast(path.fileName[$0...].count) } ?? path[...]
    return [stem + ".prop", stem + ".desc"].map(String.init)
  }

  var neighbour: RecordingFile? {
    get throws(Failure) { try neighbourPaths.first(where: Files.exists).map(RecordingFile.init) }
  }

  func play(in replay: Replay) throws(Failure) {
    do { try recording.play({ replay.play($0) }, betweenRecordings: replay.endRecording) } catch {
      throw Self.failure(error, in: path)
    }
  }

  private static func failure(_ error: RecordingError, in path: String) -> Failure {
    Failure(.badData, lines: ["\(path)\(error.line.map { ":\($0)" } ?? ""): \(error.message)"])
  }
}
