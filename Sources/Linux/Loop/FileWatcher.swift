import CLinux
import Gestures
import Glibc

/// Calls a handler when a file has been saved, replaced or removed, and has then not changed for a moment.
package final class FileWatcher {
  /// The time to wait after a change. Editors remove, rename and rewrite a file within a few milliseconds.
  private static let settleTime = Duration.milliseconds(250)
  /// The time to wait after a write if the writer has not closed the file yet, and may write more.
  private static let writerPause = Duration.seconds(2)
  private static let changes = UInt32(
    IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF)

  private let path: String
  private let loop: EventLoop
  private var folders: [EventSource] = []
  private var timer: (any Timer)?

  /// Starts to watch `path`. `onFailure` is called if the watch cannot be renewed after a change, which means
  /// that later changes may be missed.
  package init(
    _ path: String, on loop: EventLoop, onFailure: @escaping (SystemError) -> Void = { _ in },
    onChange: @escaping () -> Void
  ) throws(SystemError) {
    self.path = path
    self.loop = loop
    timer = try loop.timer { [unowned self] in
      do throws(SystemError) { try arm() } catch { onFailure(error) }
      onChange()
    }
    try arm()
  }

  /// Whether changes are being watched. This is false if the kernel refused a watch, as when the user's
  /// inotify watches are used up.
  package var isArmed: Bool { !folders.isEmpty }

  /// Watches the file's folder, because a watch on the file itself is lost when the file is replaced. The
  /// folder of a symbolic link's target is watched too. If a folder is missing, the nearest existing folder
  /// above it is watched.
  private func arm() throws(SystemError) {
    var watched: [EventSource] = []
    defer { folders = watched }
    for var step in [path, Files.target(of: path)] {
      while !Files.exists(step.parentPath), step.parentPath != step { step = step.parentPath }
      let onEvent = { [unowned self, name = step.fileName] (event: UnsafeRawPointer?) in
        if let event { note(event, about: name) }
      }
      watched.append(
        try EventSource("watch \(path)", onEvent) { source, context in
          sd_event_add_inotify(
            loop.handle, &source, step.parentPath, Self.changes,
            { _, event, context in EventSource.fire(context, with: event) }, context)
        })
    }
  }

  private func note(_ record: UnsafeRawPointer, about name: String) {
    let event = record.load(as: inotify_event.self)
    let subject = (record + MemoryLayout<inotify_event>.size).assumingMemoryBound(to: CChar.self)
    // An event without a name is about the folder itself, or says that events were lost.
    guard event.len == 0 || String(cString: subject) == name else { return }
    timer?.due = .now + (event.mask & UInt32(IN_MODIFY) != 0 ? Self.writerPause : Self.settleTime)
  }
}
