import CLinux
import Glibc

/// Says when a file has been saved, replaced or removed, and has then been left alone for a moment.
package final class FileWatcher {
  /// Editors remove, rename and rewrite within a few milliseconds.
  private static let settleTime = Duration.milliseconds(250)
  /// How long a writer that has not closed the file may pause.
  private static let writerPause = Duration.seconds(2)

  private let path: String
  private let queue: Descriptor
  /// For each watched folder, the names in it that lead to the file.
  private var names: [Int32: Set<String>] = [:]
  private var watch: EventLoop.Watch?
  private var timer: EventLoop.Timer?

  package init(_ path: String, on loop: EventLoop, onChange: @escaping () -> Void) throws(SystemError) {
    self.path = path
    queue = Descriptor(
      owning: try attempt("watch \(path)") { inotify_init1(Int32(IN_CLOEXEC | IN_NONBLOCK)) })
    watch = loop.watch(queue.number, owner: queue) { [unowned self] in readEvents() }
    timer = loop.timer { [unowned self] in
      arm()
      onChange()
    }
    arm()
    guard isArmed else { throw SystemError("watch \(path)") }
  }

  /// False if the kernel refused a watch, as when the user's are used up. No change will be told then.
  package var isArmed: Bool { !names.isEmpty }

  /// Watches folders, because a file that is replaced takes a watch on itself with it. A link's target
  /// counts too, and so does the nearest folder above a missing one.
  private func arm() {
    let old = names.keys
    names = [:]
    let changes = UInt32(
      IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF)
    for var step in [path] + [Files.resolve(path)].compactMap({ $0 }) {
      while !Files.exists(step.parentPath), step.parentPath != step { step = step.parentPath }
      let id = inotify_add_watch(queue.number, step.parentPath, changes)
      if id >= 0 { names[id, default: []].insert(step.fileName) }
    }
    for id in old where names[id] == nil { inotify_rm_watch(queue.number, id) }
  }

  private func readEvents() {
    var bytes: [UInt8] = []
    _ = try? queue.read(into: &bytes, limit: 4096, from: path)
    let headerSize = MemoryLayout<inotify_event>.size
    var rest = bytes[...]
    while rest.count >= headerSize {
      let event = rest.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self) }
      let name = String(
        decoding: rest.dropFirst(headerSize).prefix(Int(event.len)).prefix { $0 != 0 }, as: UTF8.self)
      rest = rest.dropFirst(headerSize + Int(event.len))
      // An event without a name is about the folder itself, or says that events were lost.
      guard event.wd < 0 || names[event.wd].map({ name.isEmpty || $0.contains(name) }) == true else {
        continue
      }
      timer?.start(after: event.mask & UInt32(IN_MODIFY) != 0 ? Self.writerPause : Self.settleTime)
    }
  }
}
