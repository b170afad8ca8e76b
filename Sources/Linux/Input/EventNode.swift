import CLinux
import Gestures
import Glibc
import Multitouch

/// An open `/dev/input/event*`. libevdev reads its description and state; its events are read in bulk, with
/// one system call for each wake-up.
package final class EventNode {
  /// Events in one read: several frames of ten fingers.
  private static let batch = 512

  package let description: DeviceDescription
  package let file: Descriptor
  private let path: String
  private let handle: OpaquePointer
  private var buffer = [InputEvent](repeating: .report(at: .zero), count: batch)

  package init(path: String) throws(SystemError) {
    self.path = path
    file = try Descriptor(path: path, flags: O_RDONLY | O_NONBLOCK)
    handle = try Self.open(file, path)
    description = DeviceDescription(libevdev: handle)
    libevdev_set_clock_id(handle, CLOCK_MONOTONIC)
  }

  deinit { libevdev_free(handle) }

  /// The waiting events. Unless they are let go before the next call, it allocates. It throws once the device
  /// is gone.
  package func read() throws(SystemError) -> ArraySlice<InputEvent> {
    let size = MemoryLayout<InputEvent>.stride
    let count = Glibc.read(file.number, &buffer, Self.batch * size)
    guard count >= 0 || errno == EAGAIN || errno == EINTR else { throw SystemError("read \(path)") }
    return buffer[..<(max(count, 0) / size)]
  }

  /// Discards the waiting events, and returns one frame that states everything about the device.
  package func snapshot() throws(SystemError) -> (events: [InputEvent], isIdle: Bool) {
    while try read().count == Self.batch {}
    let (time, description) = (Instant.now, description)
    return try query { device in
      func axis(_ code: UInt16, _ value: Int32) -> InputEvent {
        InputEvent(at: time, EventType.absolute, code, value)
      }
      let axes = description.axes.keys.sorted()
      var events: [InputEvent] = []
      for slot in 0..<max(libevdev_get_num_slots(device), 0) {
        events.append(axis(Absolute.slot, slot))
        events += axes.filter(Absolute.perContact.contains).map {
          axis($0, libevdev_get_slot_value(device, UInt32(slot), UInt32($0)))
        }
      }
      if !events.isEmpty { events.append(axis(Absolute.slot, libevdev_get_current_slot(device))) }
      events += axes.filter { $0 < Absolute.slot }.map {
        axis($0, libevdev_get_event_value(device, UInt32(EventType.absolute), UInt32($0)))
      }
      let keys = (description.codes[EventType.key] ?? []).sorted().map {
        InputEvent(
          at: time, EventType.key, $0, libevdev_get_event_value(device, UInt32(EventType.key), UInt32($0)))
      }
      let isIdle =
        keys.allSatisfy { $0.value == 0 }
        && !events.contains { $0.code == Absolute.trackingID && $0.value >= 0 }
      return (events + keys + [.report(at: time)], isIdle)
    }
  }

  /// Brings every reader of an idle device to slot 0.
  ///
  /// The kernel names a slot only when it changes, and tells nobody when a grab ends. A touch starts in slot
  /// 0, so a reader that was left there files it rightly, however the grab ended.
  package func rewindSlot() throws(SystemError) {
    let events = try query { device -> [InputEvent] in
      guard libevdev_get_current_slot(device) > 0 else { return [] }
      // The slot's number goes out only with a change, and an empty slot's position means nothing.
      let x = libevdev_get_slot_value(device, 0, UInt32(Absolute.contactX)) ^ 1
      return [(Absolute.slot, 0), (Absolute.contactX, x)].map {
        InputEvent(at: .zero, EventType.absolute, $0, $1)
      } + [.report(at: .zero)]
    }
    guard !events.isEmpty, let writer = try? Descriptor(path: path, flags: O_WRONLY) else { return }
    _ = withExtendedLifetime(writer) {
      events.withUnsafeBytes { write(writer.number, $0.baseAddress, $0.count) }
    }
  }

  /// While grabbed, no other reader gets the device's events. Another program's grab gives `EBUSY`.
  package func grab() throws(SystemError) {
    try check("grab \(path)", libevdev_grab(handle, LIBEVDEV_GRAB))
  }

  package func ungrab() { libevdev_grab(handle, LIBEVDEV_UNGRAB) }

  /// Asks a fresh handle, since libevdev knows only the state in which it first found a device.
  private func query<Answer>(_ ask: (OpaquePointer) -> Answer) throws(SystemError) -> Answer {
    let device = try Self.open(file, path)
    defer { libevdev_free(device) }
    return ask(device)
  }

  private static func open(_ file: Descriptor, _ path: String) throws(SystemError) -> OpaquePointer {
    var device: OpaquePointer?
    let code = libevdev_new_from_fd(file.number, &device)
    guard let device else { throw SystemError("read the input device \(path)", code: -code) }
    return device
  }
}
