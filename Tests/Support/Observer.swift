import CEventCodes
import Gestures
import Multitouch

/// A reader of multitouch events that shares no code with the product. It notes what a desktop would see,
/// and every break of the protocol.
package struct Observer {
  /// One contact, from its landing.
  package struct Trace {
    package var points: [(time: Instant, x: Int32, y: Int32)] = []
    package var liftedAt: Instant?
    package var isPalm = false

    package var landedAt: Instant { points[0].time }
    package var hasMoved: Bool { firstMotion != nil }
    /// When it first was 1 mm from its landing. libinput begins no scroll or swipe before that.
    package var firstMotion: Instant? {
      points.indices.first { travel(until: $0 + 1).length >= 1 }.map { points[$0].time }
    }
    package var lastMotion: Instant? { motions.last }
    /// In millimetres, on the usual hardware.
    package var travel: Vector { travel(until: .max) }

    private var motions: [Instant] {
      zip(points, points.dropFirst()).filter { ($0.x, $0.y) != ($1.x, $1.y) }.map(\.1.time)
    }

    /// Up to a number of its frames.
    fileprivate func travel(until count: Int) -> Vector {
      let end = points.prefix(max(count, 1)).last ?? points[0]
      return Vector(x: Double(end.x - points[0].x), y: Double(end.y - points[0].y))
        * (1 / Double(Hardware.pad.resolution))
    }

    /// Whether it is within libinput's 180 ms and 1.3 mm for a tap, before the frame of its lift.
    fileprivate var isShortAndStill: Bool {
      liftedAt.map { $0 - landedAt < .milliseconds(180) } == true
        && travel(until: points.count - 1).length <= 1.3
    }
  }

  package private(set) var traces: [Trace] = []
  /// Each change of a physical button.
  package private(set) var buttons: [InputEvent] = []
  package private(set) var faults: [String] = []
  /// For each frame, the number of fingers that the device shows.
  package private(set) var counts: [(time: Instant, fingers: Int)] = []
  private var slots: [Int32: (id: Int32, trace: Int)] = [:]
  private var axes: [Int32: [EventCode: Int32]] = [:]
  private var endedInFrame: [Int32: Int] = [:]
  private var keys: Set<EventCode> = []
  private var slot: Int32 = 0

  package var hasShortStillContact: Bool { traces.contains(where: \.isShortAndStill) }

  /// The contacts that a desktop would take for part of a tap: short and still, with no palm flag, no crowd of four
  /// and no neighbour that moved.
  package var taps: Int {
    traces.count { trace in
      guard trace.isShortAndStill, !trace.isPalm, let lift = trace.liftedAt else { return false }
      let span = trace.landedAt...lift
      let hasMovingNeighbour = traces.contains { other in
        other.liftedAt ?? lift > trace.landedAt && other.landedAt <= lift
          && other.travel(until: other.points.count { $0.time <= lift }).length > 1.3
      }
      return !hasMovingNeighbour && !counts.contains { span.contains($0.time) && $0.fingers >= 4 }
    }
  }

  /// Whether the desktop saw no motion that it acts on, and no tap, in a valid stream.
  package var isUntouched: Bool { faults.isEmpty && taps == 0 && !traces.contains(where: \.hasMoved) }

  /// A driver may replace a tracking id without a lift, but a clone must not; that is one of the `faults`.
  package init(_ events: [InputEvent], of device: DeviceDescription) {
    for (index, event) in events.enumerated() {
      if index > 0, event.time < events[index - 1].time { faults.append("time runs backwards") }
      if event.type == EV_ABS, device.axes[event.code] == nil {
        faults.append("undeclared axis \(event.code)")
      }
      if event.type == EV_KEY, !device.has(key: event.code) {
        faults.append("undeclared key \(event.code)")
      }
      take(event, slotCount: (device.axes[ABS_MT_SLOT]?.maximum ?? 0) + 1)
    }
    if events.last?.isReport == false { faults.append("the last frame is open") }
    if !slots.isEmpty || !keys.isEmpty { faults.append("something is left down") }
  }

  private mutating func take(_ event: InputEvent, slotCount: Int32) {
    switch (event.type, event.code) {
    case (EV_ABS, ABS_MT_SLOT):
      slot = event.value
      if !(0..<slotCount).contains(slot) { faults.append("slot \(slot) is out of range") }
    case (EV_ABS, ABS_MT_TRACKING_ID):
      if let old = slots.removeValue(forKey: slot) {
        endedInFrame[slot] = old.trace
      } else if event.value < 0 {
        faults.append("an empty slot lifts")
      }
      guard event.value >= 0 else { return }
      if endedInFrame[slot] != nil { faults.append("a slot ends and begins in one frame") }
      if slots.values.contains(where: { $0.id == event.value }) { faults.append("two contacts share an id") }
      slots[slot] = (event.value, traces.count)
      traces.append(Trace())
    case (EV_ABS, EventCodes.contactAxes): axes[slot, default: [:]][event.code] = event.value
    case (EV_KEY, _):
      if (event.value != 0) == keys.contains(event.code) { faults.append("a key repeats its state") }
      if event.value != 0 { keys.insert(event.code) } else { keys.remove(event.code) }
      if event.code < BTN_TOOL_PEN { buttons.append(event) }
    case (EV_SYN, SYN_REPORT): closeFrame(at: event.time)
    default: break
    }
  }

  private mutating func closeFrame(at time: Instant) {
    for (slot, trace) in endedInFrame.filter({ slots[$0.key] == nil }).merging(
      slots.mapValues(\.trace), uniquingKeysWith: { $1 })
    {
      traces[trace].points.append(
        (time, axes[slot]?[ABS_MT_POSITION_X] ?? 0, axes[slot]?[ABS_MT_POSITION_Y] ?? 0))
      if axes[slot]?[ABS_MT_TOOL_TYPE] == MT_TOOL_PALM { traces[trace].isPalm = true }
    }
    for trace in endedInFrame.values { traces[trace].liftedAt = time }
    endedInFrame = [:]
    let tools = EventCodes.fingerCounts.indices.filter { keys.contains(EventCodes.fingerCounts[$0]) }
    if tools.count > 1 { faults.append("two finger counts at once") }
    counts.append((time, max(slots.count, (tools.first ?? -1) + 1)))
  }
}
