import Gestures

/// Stands between a device and its clone, and withholds motion rather than touches. It decides nothing:
/// its mode follows the state of the desktop's recognizer.
package struct Gate {
  package enum Mode {
    /// Show landings and buttons, with each contact pinned where it is.
    case hold
    /// The same, for a frame in which a finger lifted.
    case holdLift
    /// Show everything.
    case forward
    /// Show buttons only.
    case drop
  }

  /// Why `pass` is called.
  package enum Occasion {
    case frame
    /// A frame with a later one already waiting.
    case staleFrame
    case deadline
  }

  enum State {
    /// The clone follows the device. `wanted` is stale, unless it holds motion that was skipped.
    case forwarding(hasSkippedMotion: Bool)
    /// Contacts are pinned, and any landings in the backlog wait until they are due.
    case holding(landingsDue: Instant?)
    /// Released contacts are on their way to their true positions.
    case catchingUp(CatchUp)
    /// Cancelled contacts stay on the clone until the desktop can no longer take their lift for a tap.
    case cancelling(liftAt: Instant)
    /// The clone has no contact, whatever the device has.
    case suppressing
  }

  /// Seconds. A write later than this can bunch frames. It is a quarter of a usual pad's frame, and many times what
  /// a frame takes on a machine that is not stalled.
  private static let tolerableLateness = 0.002

  let layout: TouchLayout
  var state = State.forwarding(hasSkippedMotion: false)
  var encoder: Encoder
  /// What the clone shows, or will once the backlog has played.
  var wanted: TouchState
  var backlog: Backlog
  private let freshCatchUp: CatchUp
  private var lastFrame = Instant.zero
  /// A clickpad press that a gesture's own fingers made, hidden until its release.
  private var swallowed = ButtonSet()
  /// How long a touchscreen's landings wait, since applications act on them.
  package var landingDelay = Duration.zero
  /// When `pass` must next be called if no frame comes.
  package private(set) var deadline: Instant?
  /// Whether the last `pass` used up the room to withhold, so that the touch must go to the desktop.
  package internal(set) var isFull = false

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    encoder = Encoder(layout)
    wanted = TouchState(layout)
    backlog = Backlog(layout)
    freshCatchUp = CatchUp(geometry)
  }

  /// The events for the clone since the last call, if there are any.
  package mutating func takeOutput() -> [InputEvent]? { encoder.takeOutput() }

  /// Notes when the last output reached the clone. Before Linux 6.5 that is the time that libinput sees, so
  /// after a late write the next frame's motion would come too soon, and count as a jump.
  package mutating func noteWrite(at time: Instant) {
    guard layout.kind == .touchpad, time.seconds(since: lastFrame) > Self.tolerableLateness else { return }
    lastFrame = time
    switch state {
    case .forwarding, .catchingUp:
      wanted.assign(encoder.shown, layout)
      state = .catchingUp(freshCatchUp)
    case .holding, .cancelling, .suppressing: break
    }
  }

  package mutating func pass(
    _ device: TouchState, extras: [InputEvent], _ mode: Mode, on occasion: Occasion, at time: Instant
  ) {
    defer { concludePass() }
    swallowed.formIntersection(device.buttons)
    if mode == .forward, case .forwarding(let hasSkippedMotion) = state, swallowed.isEmpty {
      return forward(device, extras: extras, afterSkipping: hasSkippedMotion, on: occasion, at: time)
    }
    stopForwarding()
    if mode == .drop, layout.isClickpad, !wanted.buttons.contains(.left) {
      swallowed = device.buttons.intersection(.left)
    }
    liftCancelledContacts(isUrgent: mode != .drop && !device.isIdle, at: time)
    switch (state, mode) {
    case (.cancelling, _), (_, .drop): passButtons(of: device, extras: extras, at: time)
    case (_, .hold), (_, .holdLift): hold(device, extras: extras, isLift: mode == .holdLift, at: time)
    case (_, .forward): release(device, extras: extras, on: occasion, at: time)
    }
    if occasion != .deadline { lastFrame = max(lastFrame, time) }
  }

  private mutating func concludePass() {
    isFull = backlog.isFull
    deadline =
      switch state {
      case .forwarding, .suppressing: nil
      case .holding(let landingsDue): landingsDue
      case .catchingUp(let catchUp): lastFrame + catchUp.timeout
      case .cancelling(let liftAt): liftAt
      }
  }

  private mutating func stopForwarding() {
    guard case .forwarding = state else { return }
    wanted.assign(encoder.shown, layout)
    state = .holding(landingsDue: nil)
  }

  private mutating func forward(
    _ device: TouchState, extras: [InputEvent], afterSkipping hasSkipped: Bool, on occasion: Occasion,
    at time: Instant
  ) {
    // Before Linux 6.5 a burst gets new timestamps, microseconds apart, and libinput discards it as jumps.
    let isSkippable =
      occasion == .staleFrame && layout.kind == .touchpad && extras.allSatisfy { $0.type == EventType.misc }
    let isTransition = (isSkippable || hasSkipped) && Transitions(from: encoder.shown, to: device).isAny
    // Skipped travel must still come before a lift, or the touch reads as a tap.
    if hasSkipped, isTransition { encoder.encode(wanted, at: time) }
    let isSkipped = isSkippable && !isTransition
    state = .forwarding(hasSkippedMotion: isSkipped)
    guard !isSkipped else { return wanted.assign(device, layout) }
    lastFrame = time
    encoder.encode(device, at: time, extras: extras)
  }

  private mutating func passButtons(of device: TouchState, extras: [InputEvent], at time: Instant) {
    let buttons = wanted.buttons.subtracting(.physical).union(
      device.buttons.intersection(.physical).subtracting(swallowed))
    let hasExtras = extras.contains { $0.type != EventType.misc }
    guard buttons != wanted.buttons || hasExtras else { return }
    wanted.buttons = buttons
    encoder.encode(wanted, at: time, extras: hasExtras ? extras : [])
  }

  private mutating func hold(_ device: TouchState, extras: [InputEvent], isLift: Bool, at time: Instant) {
    let transitions = Transitions(from: wanted, to: device)
    var landingsDue: Instant? = if case .holding(let due) = state { due } else { nil }
    if wanted.contactCount == 0, transitions.hasLanding, backlog.isEmpty, layout.kind == .touchscreen,
      landingDelay > .zero
    {
      landingsDue = time + landingDelay
    }
    if let due = landingsDue, time >= due {
      landingsDue = nil
      if backlog.firstLift == nil { backlog.play(through: &encoder, at: time) }
    }
    state = .holding(landingsDue: landingsDue)
    follow(device)
    // A lift would be a tap to the desktop, so while it waits it sees neither the lift nor what follows.
    guard isLift || landingsDue != nil || !backlog.isEmpty else {
      return encoder.encode(wanted, at: time, extras: extras)
    }
    if transitions.isAny || isLift { backlog.append(wanted, liftingAt: isLift ? time : nil) }
  }

  private mutating func release(
    _ device: TouchState, extras: [InputEvent], on occasion: Occasion, at time: Instant
  ) {
    var catchUp = if case .catchingUp(let current) = state { current } else { freshCatchUp }
    if !backlog.isEmpty { playBacklog(at: time) }
    let transitions = Transitions(from: wanted, to: device)
    // A step of our own just before the hardware's next frame would make that frame look like a jump.
    let isStepDue =
      layout.kind == .touchscreen || transitions.isAny || occasion == .frame
      || occasion == .deadline && time >= lastFrame + catchUp.timeout
    if isStepDue {
      catchUp.beginStep(after: time.seconds(since: lastFrame), with: transitions)
      lastFrame = max(lastFrame, time)
      step(towards: device, by: catchUp)
      // The travel must come before the lift, or the touch reads as a tap.
      if transitions.hasLift { encoder.encode(wanted, at: time) }
      follow(device)
      encoder.encode(wanted, at: time, extras: extras)
    }
    let hasCaughtUp =
      wanted.occupied.allSatisfy { wanted.slots[$0].position == device.slots[$0].position }
      && (layout.reporting == .slots || wanted.pointerPosition == device.pointerPosition)
    state = hasCaughtUp ? .forwarding(hasSkippedMotion: false) : .catchingUp(catchUp)
  }

  /// A tap that was held past libinput's tap time no longer counts as one, so it is acted out again.
  private mutating func playBacklog(at time: Instant) {
    let tapLimit = encoder.lastLanding + Self.tapTime
    if layout.kind == .touchpad, let lift = backlog.firstLift, lift < tapLimit, time >= tapLimit {
      let tap = encoder.shown
      var lifted = tap
      lifted.liftAll()
      encoder.encode(lifted, at: time)
      encoder.encode(tap, at: time)
    }
    backlog.play(through: &encoder, at: time)
  }

  private mutating func step(towards device: TouchState, by catchUp: CatchUp) {
    for slot in wanted.occupied where wanted.slots[slot].serial == device.slots[slot].serial {
      wanted.slots[slot].position = catchUp.step(
        from: wanted.slots[slot].position, towards: device.slots[slot].position)
    }
    if layout.reporting == .slots {
      if let oldest = wanted.oldestSlot { wanted.pointerPosition = wanted.slots[oldest].position }
    } else if device.contactCount == wanted.contactCount || device.contactCount == 0 {
      wanted.pointerPosition = catchUp.step(from: wanted.pointerPosition, towards: device.pointerPosition)
    }
  }

  /// Takes everything from `device` but the positions of contacts that were already touching.
  private mutating func follow(_ device: TouchState) {
    let pinned = wanted.slots(continuingIn: device).intersection(wanted.touchingSlots(layout))
    let isPointerPinned = wanted.isTouched(layout) && wanted.contactCount == max(device.contactCount, 1)
    let pointer = wanted.pointerPosition
    for slot in wanted.occupied.union(device.occupied) {
      let position = wanted.slots[slot].position
      wanted.slots[slot] = device.slots[slot]
      if pinned[slot] { wanted.slots[slot].position = position }
    }
    for axis in layout.pointerAxes { wanted.pointer[Int(axis)] = device.pointer[Int(axis)] }
    wanted.occupied = device.occupied
    wanted.buttons = device.buttons.subtracting(swallowed)
    if layout.reporting != .slots {
      if isPointerPinned { wanted.pointerPosition = pointer }
    } else if let oldest = wanted.oldestSlot {
      wanted.pointerPosition = wanted.slots[oldest].position
    }
  }
}
