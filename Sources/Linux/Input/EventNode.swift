import CLinux
import Gestures
import Glibc
import Multitouch

/// An open `/dev/input/event*` node. libevdev reads the device's description and state. The events are read
/// directly, so that each wake-up costs one system call.
package final class EventNode {
  /// The most events in one read, which is several frames of ten fingers.
  private static let batch = 512

  package let description: DeviceDescription
  package let file: Descriptor
  private let path: String
  private let handle: OpaquePointer
  private var buffer = [InputEvent](repeating: .report(at: .zero), count: batch)
  private var isGrabbed = false

  /// Opens the device. If its firmware is known to report fingers as palms, `ABS_MT_TOOL_TYPE` is left out of
  /// both the description and the events.
  package init(_ record: UdevRecord) throws(SystemError) {
    path = record.node
    file = try Descriptor(path: path, flags: O_RDONLY | O_NONBLOCK)
    handle = try Self.open(file, path)
    let hasFalsePalmFlag = Quirks(of: record).hasFalsePalmFlag
    var description = DeviceDescription(libevdev: handle)
    if hasFalsePalmFlag { description.axes[ABS_MT_TOOL_TYPE] = nil }
    self.description = description
    libevdev_set_clock_id(handle, CLOCK_MONOTONIC)
    if hasFalsePalmFlag { try mask(axis: ABS_MT_TOOL_TYPE) }
  }

  deinit { libevdev_free(handle) }

  /// Returns the waiting events, and throws once the device is gone. The slice shares this node's buffer, so
  /// the next call allocates unless the slice has been released by then.
  package func read() throws(SystemError) -> ArraySlice<InputEvent> {
    let size = MemoryLayout<InputEvent>.stride
    let count = Glibc.read(file.number, &buffer, Self.batch * size)
    guard count >= 0 || errno == EAGAIN || errno == EINTR else { throw SystemError("read \(path)") }
    return buffer[..<(max(count, 0) / size)]
  }

  /// Discards the waiting events, and returns one frame that reports every slot, axis and key of the device.
  package func snapshot() throws(SystemError) -> (events: [InputEvent], isIdle: Bool) {
    while try read().count == Self.batch {}
    let time = Instant.now
    // The existing libevdev handle reads no events, so only a new one knows the device's current state.
    let device = try Self.open(file, path)
    defer { libevdev_free(device) }
    func axis(_ code: EventCode, _ value: Int32) -> InputEvent { InputEvent(at: time, EV_ABS, code, value) }
    func current(_ type: EventCode, _ code: EventCode) -> InputEvent {
      InputEvent(at: time, type, code, libevdev_get_event_value(device, UInt32(type), UInt32(code)))
    }
    let axes = description.axes.keys.sorted()
    var events: [InputEvent] = []
    for slot in 0..<max(libevdev_get_num_slots(device), 0) {
      events.append(axis(ABS_MT_SLOT, slot))
      events += axes.filter(EventCodes.contactAxes.contains).map {
        axis($0, libevdev_get_slot_value(device, UInt32(slot), UInt32($0)))
      }
    }
    if !events.isEmpty { events.append(axis(ABS_MT_SLOT, libevdev_get_current_slot(device))) }
    events += axes.filter { $0 < ABS_MT_SLOT }.map { current(EV_ABS, $0) }
    events += (description.codes[EV_KEY] ?? []).sorted().map { current(EV_KEY, $0) }
    return (events + [.report(at: time)], !events.contains(where: \.isLanding))
  }

  /// Grabs the device if it is idle. The device's other readers, such as the desktop's libinput, are first
  /// given values that will still be right when the grab ends.
  ///
  /// With `liftingContacts`, a device with contacts is grabbed too, and the other readers are told that every
  /// contact has ended. The driver reports a contact that is still there as a new one. Throws `EBUSY` if
  /// another program has grabbed the device.
  package func grabIfIdle(liftingContacts: Bool) throws(SystemError) -> (
    isGrabbed: Bool, snapshot: [InputEvent]
  ) {
    let before = try snapshot()
    guard before.isIdle || liftingContacts else { return (false, before.events) }
    let writer = try Descriptor(path: path, flags: O_WRONLY)
    // Closing an event node takes milliseconds, in which a finger could land, so the writer is closed only
    // after the grab.
    defer { withExtendedLifetime(writer) {} }
    try inject((before.isIdle ? [] : description.liftEvents) + description.slotResetEvents, through: writer)
    try grab()
    if try hasLanding(before: .now) { ungrab() }
    return (isGrabbed, try snapshot().events)
  }

  /// Ends the grab, if there is one. If the device is idle, the slot values of its other readers are reset
  /// too.
  package func release() throws(SystemError) {
    guard isGrabbed else { return }
    ungrab()
    guard try snapshot().isIdle else { return }
    try inject(description.slotResetEvents, through: Descriptor(path: path, flags: O_WRONLY))
  }

  /// Grabs the device, so that no other reader gets its events. Throws `EBUSY` if another program has grabbed
  /// it.
  package func grab() throws(SystemError) {
    try check("grab \(path)", libevdev_grab(handle, LIBEVDEV_GRAB))
    isGrabbed = true
  }

  package func ungrab() {
    libevdev_grab(handle, LIBEVDEV_UNGRAB)
    isGrabbed = false
  }

  /// Writes events into the device, as if its driver had reported them.
  private func inject(_ events: [InputEvent], through writer: Descriptor) throws(SystemError) {
    try attempt("write to \(path)") {
      write(writer.number, events, events.count * MemoryLayout<InputEvent>.stride)
    }
  }

  /// Returns whether the waiting events have a contact or key press from before `time`. The other readers saw
  /// such a contact begin, and the grab would keep them from seeing it end.
  private func hasLanding(before time: Instant) throws(SystemError) -> Bool {
    var hasLanding = false
    while case let events = try read(), let last = events.last {
      hasLanding = hasLanding || events.contains { $0.time <= time && $0.isLanding }
      if last.time > time { break }
    }
    return hasLanding
  }

  /// Makes the kernel withhold the events of one axis from this reader, with `EVIOCSMASK`.
  private func mask(axis: EventCode) throws(SystemError) {
    let codes = ~(UInt64(1) << UInt64(axis))
    let result = withUnsafePointer(to: codes) { pointer in
      var mask = input_mask(
        type: UInt32(EV_ABS), codes_size: UInt32(MemoryLayout<UInt64>.size),
        codes_ptr: UInt64(UInt(bitPattern: pointer)))
      return ioctl(file.number, evdev_set_mask, &mask)
    }
    guard result == 0 else { throw SystemError("mask an axis of \(path)") }
  }

  private static func open(_ file: Descriptor, _ path: String) throws(SystemError) -> OpaquePointer {
    var device: OpaquePointer?
    let code = libevdev_new_from_fd(file.number, &device)
    guard let device else { throw SystemError("read the input device \(path)", code: -code) }
    return device
  }
}

extension InputEvent {
  /// Whether the event starts a contact, or presses a button or a key.
  fileprivate var isLanding: Bool {
    type == EV_KEY
      ? value != 0 : type == EV_ABS && code == ABS_MT_TRACKING_ID && value >= 0
  }
}
