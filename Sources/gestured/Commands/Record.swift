import Gestures
import Glibc
import Linux
import Multitouch

/// Runs `gestured record`, which writes a touch device's events to standard output in evemu's format.
func record(_ arguments: Arguments) throws {
  let nodes = Udev().eventNodes
  let device = try choose(arguments.operands.first, among: nodes)
  guard !nodes.contains(where: { Clone.original(of: $0) == device.sysname }) else {
    throw Failure(
      .unavailable,
      "the running service filters \(device.label), so nothing would be recorded; stop it first: sudo systemctl stop gestured"
    )
  }
  let node: EventNode
  do { node = try EventNode(device) } catch {
    throw Failure(error.isPermission ? .permission : .noInput, "\(error); run it with sudo")
  }
  guard !node.description.isKeyboard else {
    throw Failure(.usage, "\(device.label) also has keyboard keys, and gestured never records a keyboard")
  }

  let (loop, output) = (try EventLoop(), Output.console)
  let signals = try [SIGINT, SIGTERM, SIGHUP].map { try loop.onSignal($0, loop.stop) }
  // The kernel sends only changes, so the recording's first frame must hold the device's initial state.
  var opening = try node.snapshot().events
  var start: Instant?
  func writeWaitingEvents() throws(SystemError) -> Bool {
    let events = try node.read()
    guard let first = events.first else { return false }
    let origin = start ?? first.time
    for event in opening { output.write(InputEvent(at: .zero, event.type, event.code, event.value).evemu) }
    for event in events {
      output.write(InputEvent(at: .zero + (event.time - origin), event.type, event.code, event.value).evemu)
    }
    start = origin
    opening = []
    output.flush()
    return true
  }
  output.write(node.description.evemu)
  output.flush()
  Log.writeNow("Recording \(device.label). Ctrl-C stops.")
  let watch = try Watch(node.file.number, on: loop) { if (try? writeWaitingEvents()) == nil { loop.stop() } }
  try withExtendedLifetime((signals, watch)) { try loop.run() }
  while (try? writeWaitingEvents()) == true {}
}

private func choose(_ path: String?, among nodes: [UdevRecord]) throws(Failure) -> UdevRecord {
  let originals = nodes.filter(\.isTouchHardware)
  let list = originals.map { "  \($0.node)  \($0.name)" }
  guard let path else {
    guard let only = originals.first else {
      throw Failure(.unavailable, "no touchpad or touchscreen found; run gestured doctor")
    }
    guard originals.count == 1 else {
      throw Failure(.usage, "there are several touch devices; name one:", list)
    }
    return only
  }
  guard let device = nodes.first(where: { $0.node == Files.resolve(path) || $0.sysname == path }) else {
    throw Failure(.noInput, "\(path) is not an input device; name a touch device's node", list)
  }
  guard device.kind != nil else {
    throw Failure(
      .usage, "\(device.label) is not a touchpad or touchscreen, and gestured never records a keyboard", list)
  }
  return device
}
