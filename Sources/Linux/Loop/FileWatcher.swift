import CLinux
import Gestures
import Glibc

/// Says when a file has been saved, replaced or removed, and has then been left alone for a moment.
package final class FileWatcher {
  /// Editors remove, rename and rewrite within a few milliseconds.
  private static let settleTime = Duration.milliseconds(250)
  /// How long a writer that has not closed the file may pause.
  private static let writerPause = Duration.seconds(2)
  private static let changes = UInt32(
    IN_CREATE | IN_DELETE | IN_MOVE | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_MOVE_SELF)

  private let path: String
  private let loop: EventLoop
  private var folders: [EventSource] = []
  private var timer: (any Timer)?

  /// `onFailure` is called if the watch cannot be renewed after a change, so that later ones may be missed.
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

  /// False if the kernel refused a watch, as when the user's are used up. No change will be told then.
  package var isArmed: Bool { !folders.isEmpty }

  /// Watches folders, because a file that is replaced takes a watch on itself with it. A link's target
  /// counts too, and so does the nearest folder above a missing one.
  private func arm() throws(SystemError) {
    var watched: [EventSource] = []
    defer { folders = watched }
    for var step in [path, Files.target(of: path)] {
      while !Files.exists(step.parentPath), step.parentPath != step { step = step.parentPath }
      let onEvent = { [unowned self, name = step.fileName] (event: UnsafeRawPointer?) in
        if let event { note(event, about: name) }
      }
      watched.append(
        try EventSource("watch \(path)", withDetail: onEvent) { source, context in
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
