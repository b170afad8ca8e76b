import CEventCodes
import Gestures

/// Stands between a device and its clone. It passes the device's own frames, and delays those that a gesture may take.
///
/// If no gesture takes the touch, the desktop gets those frames in their order. The gate decides nothing: its mode
/// follows the desktop's recognizer and the hand model.
package struct Gate {
  package enum Mode {
    /// Show everything.
    case forward
    /// Show frames for as long as the desktop would not act on them, and hold all from the first on which it would.
    case hold
    /// Hold this frame in any case, because a finger lifted or vanished in it, which could be a tap.
    case holdLift
  }

  /// The reason for a call of `pass`.
  package enum Occasion {
    /// The device reported a frame.
    case frame
    /// A frame with a later one already waiting.
    case staleFrame
    /// A made-up frame. A contact that was kept from the desktop has been given to it, and catches up with the
    /// finger in a few such steps.
    case hiddenStep
    /// A timer fired, and no frame came.
    case deadline
  }

  /// What the gate needs of its caller after a `pass`.
  package struct Needs {
    /// When `pass` must next be called if no frame comes.
    package var deadline: Instant?
    /// Whether there is no room to hold another frame, so that the touch must go to the desktop.
    package var isFull = false

    package init() {}
  }

  /// Seconds between hidden steps: a slow pad's frame.
  private static let hiddenStepInterval = 0.012
  /// Seconds. A write later than this can bunch frames. It is a quarter of a usual pad's frame, and many times what
  /// a frame takes on a machine that is not stalled.
  private static let tolerableLateness = 0.002
  /// How long a pad's frame is worth showing. A bound triple tap can fail after 1.2 s, and a later click would startle.
  private static let expiry = Duration.milliseconds(1500)

  let layout: TouchLayout
  let geometry: Geometry
  var encoder: Encoder
  var queue: FrameQueue
  var pacer = Pacer()
  private var deadZone: DeadZone
  /// The last state that was passed in, which the clone will show once the queue is empty.
  var latest: TouchState
  /// Storage for a state that the gate makes up.
  var scratch: TouchState
  /// Contacts that stay on the clone, frozen, until the desktop can no longer take their lift for a tap.
  var cancelled: (slots: SlotSet, liftAt: Instant)?
  /// Motion that is due but not yet encoded, so that motion which is due before the next write can replace it.
  var unwritten: TouchState
  private var unwrittenFrame: (timestamp: InputEvent?, time: Instant)?
  private var lastArrival = Instant.zero
  private var wasHolding = false
  /// Whether the oldest frame in the queue has had an empty frame put before it.
  private var hasEndedPause = false
  /// Contacts that never cause a frame to be held, since no gesture can take them.
  package var bystanders = SlotSet()
  /// How long a touchscreen's held landings wait after the last of them.
  package var landingDelay = Duration.zero

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    encoder = Encoder(layout)
    queue = FrameQueue(layout)
    deadZone = DeadZone(layout, geometry)
    latest = TouchState(layout)
    scratch = TouchState(layout)
    unwritten = TouchState(layout)
  }

  /// The events for the clone since the last call, if there are any.
  package mutating func takeOutput() -> [InputEvent]? {
    encodeUnwrittenMotion()
    return encoder.takeOutput()
  }

  /// Notes when the last output reached the clone. Before Linux 6.5 that is the time that libinput sees, so
  /// after a late write the next frame's motion would come too soon, and count as a jump.
  package mutating func noteWrite(at time: Instant) {
    // Delayed frames follow each other closely, so any lateness counts while the clone catches up.
    let tolerance = queue.isEmpty && pacer.lastFrame <= lastArrival ? Self.tolerableLateness : 0
    if time.seconds(since: pacer.lastFrame) > tolerance { pacer.lastFrame = time }
    if layout.kind == .touchpad, encoder.noteWrite(at: time) {
      let liftTime = padLiftTime
      cancelled?.liftAt = liftTime
    }
  }

  /// Takes what the desktop may see of the device now. `extras` are the frame's events that are no touch data.
  package mutating func pass(
    _ device: TouchState, extras: [InputEvent], _ mode: Mode, on occasion: Occasion, at time: Instant
  ) -> Needs {
    var needs = Needs()
    if cancelled != nil { liftCancelledContacts(for: device, at: time) }
    if let cancelled {
      passButtons(of: device, extras: extras, at: time)
      needs.deadline = cancelled.liftAt
      return needs
    }
    if mode == .forward { queue.release(upTo: queue.frames.count) }
    admit(device, extras: extras, mode, on: occasion, at: time)
    guard !queue.isEmpty else { return needs }
    if let (due, end) = waitingLandings, due <= time { queue.release(upTo: end) }
    showReleasedFrames(at: time)
    needs.deadline = queue.releasedCount > 0 ? due(queue.frames[0], at: time) : waitingLandings?.due
    needs.isFull = queue.isFull && queue.hasHeld
    return needs
  }

  mutating func encodeUnwrittenMotion() {
    guard let (timestamp, time) = unwrittenFrame else { return }
    unwrittenFrame = nil
    encoder.encode(unwritten, at: time, timestamp: timestamp)
  }

  /// Shows the frame at once if it can, and otherwise queues it.
  private mutating func admit(
    _ device: TouchState, extras: [InputEvent], _ mode: Mode, on occasion: Occasion, at time: Instant
  ) {
    var change = FrameChange(from: latest, to: device)
    // Nearly every frame is motion that follows a frame which was shown on time. It needs no pacing, and no measuring.
    let isOnTime =
      !change.isTransition && queue.isEmpty && occasion == .frame && mode == .forward
      && pacer.lastFrame <= lastArrival
    if !isOnTime {
      change.measure(from: latest, to: device, geometry, isLocated: layout.reporting != .onePosition)
    }
    if mode != .forward, !wasHolding || change.isTransition {
      deadZone.start(at: device, after: wasHolding ? latest : nil, except: bystanders)
    }
    wasHolding = mode != .forward
    // While a gesture hides every contact, its frames have nothing for the desktop.
    let pressure = Int(ABS_PRESSURE)
    if device.isIdle, !change.isTransition, extras.isEmpty,
      device.pointer[pressure] == encoder.shown.pointer[pressure]
    {
      return
    }
    guard occasion != .deadline || change.isTransition || change.distance > 0 else { return }
    let frame = FrameInfo(
      time: time,
      interval: occasion == .hiddenStep ? Self.hiddenStepInterval : time.seconds(since: lastArrival),
      change: change, isPointing: !isOnTime && device.contactCount - bystanders.count <= 1,
      timestamp: extras.first { $0.isTimestamp })
    // libinput ignores the motion in a pad's frame with a landing, and misjudges a hand whose landings come late.
    let isActedOn =
      mode != .forward
      && (change.hasLanding ? layout.kind == .touchscreen : !deadZone.contains(device, except: bystanders))
    let isHeld = mode == .holdLift || isActedOn || queue.hasHeld
    lastArrival = time
    latest.assignContacts(of: device)
    if encoder.encode(extras: extras, at: time) {
      // Motion that waits to be merged is written after these events, so its time must not be before theirs.
      unwrittenFrame?.time = time
    }
    if queue.isFull { showOldestFrame(at: time) }
    if !isOnTime, isHeld || !queue.isEmpty || due(frame, at: time) > time {
      queue.append(device, frame, isHeld: isHeld)
    } else if beginToShow(frame, mayMerge: occasion == .staleFrame, at: time) {
      encoder.encode(device, at: time, timestamp: frame.timestamp)
    } else {
      unwritten.assign(device, layout)
    }
  }

  /// When a screen's held landings must be shown, and where in the queue they end. A held lift may be part of a bound
  /// tap, so it keeps them waiting until that is decided.
  private var waitingLandings: (due: Instant, end: Int)? {
    guard layout.kind == .touchscreen, let last = queue.held.lastIndex(where: { $0.change.hasLanding }),
      !queue.held.contains(where: { $0.change.hasLift })
    else { return nil }
    return (queue.frames[last].time + landingDelay, last + 1)
  }

  /// A screen has no timers or jump filter in libinput, so its frames need no pacing.
  private func due(_ frame: FrameInfo, at time: Instant) -> Instant {
    guard layout.kind == .touchpad else { return frame.time }
    let isClickWaiting = frame.change.hasClick || queue.frames.contains { $0.change.hasClick }
    return pacer.due(frame, waiting: max(queue.frames.count, 1), isClickWaiting: isClickWaiting, now: time)
  }

  private mutating func showReleasedFrames(at time: Instant) {
    if layout.kind == .touchpad, queue.releasedCount > 1 { skipFrames(at: time) }
    while queue.releasedCount > 0, due(queue.frames[0], at: time) <= time {
      if layout.kind == .touchpad, !hasEndedPause, pacer.hidesJump(queue.frames[0], at: time) {
        endPause(at: time)
      } else {
        showOldestFrame(at: time)
      }
    }
  }

  /// Merges the oldest released frames if they have expired, or if they are only a rest that keeps a lift waiting.
  private mutating func skipFrames(at time: Instant) {
    let isLiftWaiting = queue.frames.contains { $0.change.hasLift }
    while queue.releasedCount > 1,
      queue.frames[1].time + Self.expiry < time
        || isLiftWaiting && queue.frames[0].isResting && queue.frames[1].isResting
    {
      queue.mergeIntoNext(at: 0)
    }
  }

  /// libinput looks for a jump only right after another frame, so this writes one that moves no contact.
  private mutating func endPause(at time: Instant) {
    encodeUnwrittenMotion()
    scratch.assign(encoder.shown, layout)
    scratch.pointerPosition.x ^= 1
    encoder.encode(scratch, at: time)
    pacer.lastFrame = time
    hasEndedPause = true
  }

  private mutating func showOldestFrame(at time: Instant) {
    let frame = queue.frames[0]
    let isDueNow = beginToShow(frame, mayMerge: true, at: time)
    queue.takeOldest(into: &unwritten)
    if isDueNow { encoder.encode(unwritten, at: time, timestamp: frame.timestamp) }
    hasEndedPause = false
  }

  /// Returns true if the frame's state must be encoded now, and false if it must be put in `unwritten`.
  ///
  /// Before Linux 6.5 the frames of one write get times that are microseconds apart, and libinput discards their
  /// motion as jumps. So with `mayMerge`, a pad's motion is encoded only if no newer motion follows in this write.
  private mutating func beginToShow(_ frame: FrameInfo, mayMerge: Bool, at time: Instant) -> Bool {
    let isPad = layout.kind == .touchpad
    if frame.change.isTransition { encodeUnwrittenMotion() }
    if isPad, frame.change.hasLift, pacer.isLateTap(frame, at: time) { restartTap(at: time) }
    pacer.noteShown(frame, at: time)
    unwrittenFrame = isPad && mayMerge && !frame.change.isTransition ? (frame.timestamp, time) : nil
    return unwrittenFrame == nil
  }
}
