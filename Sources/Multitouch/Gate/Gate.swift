import Gestures

/// Stands between a device and its clone, and withholds motion rather than touches. It decides nothing:
/// its mode follows the state of the desktop's recognizer.
package final class Gate {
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

  let layout: TouchLayout
  var encoder: Encoder
  /// What the clone shows, or will once the backlog has played. It is stale while `isInStep`.
  var wanted: TouchState
  var backlog: Backlog
  /// Whether the clone simply mirrors the device.
  var isInStep = true
  /// When the contacts of a retracted touch may leave the clone.
  var ghostsUntil: Instant?
  /// When the landings in the backlog are due.
  var landingsUntil: Instant?
  private var catchUp: CatchUp
  private var isCatchingUp = false
  /// Whether `wanted` holds a frame that was skipped while in step.
  private var hasSkipped = false
  /// Whether the last frame went to the clone whole.
  private var hasMirrored = false
  private var lastFrame = Instant.zero
  /// A clickpad press that a gesture's own fingers made, hidden until its release.
  private var swallowed = ButtonSet()
  /// How long a touchscreen's landings wait, since applications act on them.
  package var landingDelay = Duration.zero

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    encoder = Encoder(layout)
    wanted = TouchState(layout)
    backlog = Backlog(layout)
    catchUp = CatchUp(geometry)
  }

  /// The events for the clone. The caller empties it.
  package var output: [InputEvent] {
    _read { yield encoder.output }
    _modify { yield &encoder.output }
  }

  /// When `pass` must be called if no frame comes.
  package var deadline: Instant? {
    isInStep ? nil : ghostsUntil ?? landingsUntil ?? (isCatchingUp ? lastFrame + catchUp.patience : nil)
  }

  /// Whether the gate can withhold no more, so that the touch must go to the desktop.
  package var isFull: Bool { backlog.isFull }

  /// Why `pass` is called.
  package enum Occasion {
    case frame
    /// A frame with a later one already waiting.
    case staleFrame
    case deadline
  }

  package func pass(
    _ state: TouchState, extras: [InputEvent], _ mode: Mode, on occasion: Occasion, at time: Instant
  ) {
    swallowed.formIntersection(state.buttons)
    if mode == .forward, isInStep, swallowed.isEmpty {
      return mirror(state, extras: extras, on: occasion, at: time)
    }
    leaveStep()
    if mode == .drop, layout.isClickpad, !wanted.buttons.contains(.left) {
      swallowed = state.buttons.intersection(.left)
    }
    settleGhosts(isNeeded: mode != .drop && !state.isIdle, at: time)
    if mode == .drop || ghostsUntil != nil {
      wanted.buttons = wanted.buttons.subtracting(.physical).union(
        state.buttons.intersection(.physical).subtracting(swallowed))
      encoder.encode(wanted, at: time, extras: extras.allSatisfy { $0.type == EventType.misc } ? [] : extras)
    } else if mode != .forward {
      hold(state, extras: extras, isLift: mode == .holdLift, at: time)
    } else {
      release(state, extras: extras, on: occasion, at: time)
    }
    if occasion != .deadline { lastFrame = time }
  }

  func leaveStep() {
    if isInStep { wanted.assign(encoder.shown, layout) }
    (isInStep, isCatchingUp, hasSkipped, hasMirrored) = (false, false, false, false)
  }

  /// Whether the device's next motion would mean the same to the clone, event for event.
  package func isTransparent(to decoder: Decoder) -> Bool {
    // Without its touch button, a pad's pressure decides whether it is touched at all.
    hasMirrored && (layout.slotCount == 0 || encoder.currentSlot == decoder.slot)
      && (!layout.needsTouchButton || decoder.state.buttons.contains(.touch))
  }

  /// Notes the motion that went round the gate by a ``Shortcut``.
  package func adopt(_ decoder: Decoder, at time: Instant) {
    encoder.adopt(decoder.state, slot: decoder.slot, at: time)
    lastFrame = time
  }

  private func mirror(_ state: TouchState, extras: [InputEvent], on occasion: Occasion, at time: Instant) {
    // Before Linux 6.5 a burst gets new timestamps, microseconds apart, and libinput discards it as jumps.
    let isSkippable =
      occasion == .staleFrame && layout.kind == .touchpad && extras.allSatisfy { $0.type == EventType.misc }
    let isEdge = (isSkippable || hasSkipped) && Edges(from: encoder.shown, to: state).isAny
    // Skipped travel must still come before a lift, or the touch reads as a tap.
    if hasSkipped, isEdge { encoder.encode(wanted, at: time) }
    hasSkipped = isSkippable && !isEdge
    hasMirrored = !hasSkipped
    guard !hasSkipped else { return wanted.assign(state, layout) }
    lastFrame = time
    encoder.encode(state, at: time, extras: extras)
  }

  private func hold(_ state: TouchState, extras: [InputEvent], isLift: Bool, at time: Instant) {
    catchUp.restart()
    let edges = Edges(from: wanted, to: state)
    if wanted.contactCount == 0, edges.hasLanding, backlog.isEmpty, layout.kind == .touchscreen,
      landingDelay > .zero
    {
      landingsUntil = time + landingDelay
    }
    if let due = landingsUntil, time >= due {
      landingsUntil = nil
      if backlog.firstLift == nil { backlog.play(through: &encoder, at: time) }
    }
    follow(state)
    // A lift would be a tap to the desktop, so while it waits it sees neither the lift nor what follows.
    guard isLift || landingsUntil != nil || !backlog.isEmpty else {
      return encoder.encode(wanted, at: time, extras: extras)
    }
    if edges.isAny || isLift { backlog.append(wanted, liftingAt: isLift ? time : nil) }
  }

  private func release(
    _ state: TouchState, extras: [InputEvent], on occasion: Occasion, at time: Instant
  ) {
    landingsUntil = nil
    if !backlog.isEmpty { playBacklog(at: time) }
    let edges = Edges(from: wanted, to: state)
    // A step of our own just before the hardware's next frame would make that frame look like a jump.
    let isStepDue =
      layout.kind == .touchscreen || edges.isAny || occasion == .frame
      || occasion == .deadline && time >= lastFrame + catchUp.patience
    if isStepDue {
      catchUp.beginStep(after: time.seconds(since: lastFrame), with: edges)
      lastFrame = time
      stepTowards(state)
      // The travel must come before the lift, or the touch reads as a tap.
      if edges.hasLift { encoder.encode(wanted, at: time) }
      follow(state)
      encoder.encode(wanted, at: time, extras: extras)
    }
    isInStep =
      wanted.occupied.allSatisfy { wanted.slots[$0].position == state.slots[$0].position }
      && (layout.reporting == .slots || wanted.pointerPosition == state.pointerPosition)
    if isInStep { catchUp.restart() }
    isCatchingUp = !isInStep
  }

  /// A tap that was held past libinput's tap time no longer counts as one, so it is acted out again.
  private func playBacklog(at time: Instant) {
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

  private func stepTowards(_ state: TouchState) {
    for slot in wanted.occupied where wanted.slots[slot].serial == state.slots[slot].serial {
      wanted.slots[slot].position = catchUp.step(
        from: wanted.slots[slot].position, towards: state.slots[slot].position)
    }
    if layout.reporting == .slots {
      if let oldest = wanted.oldestSlot { wanted.pointerPosition = wanted.slots[oldest].position }
    } else if state.contactCount == wanted.contactCount || state.contactCount == 0 {
      wanted.pointerPosition = catchUp.step(from: wanted.pointerPosition, towards: state.pointerPosition)
    }
  }

  /// Takes everything from `state` but the positions of contacts that were already touching.
  private func follow(_ state: TouchState) {
    let pinned = wanted.slots(continuingIn: state).intersection(wanted.touchingSlots(layout))
    let isPointerPinned = wanted.isTouched(layout) && wanted.contactCount == max(state.contactCount, 1)
    let pointer = wanted.pointerPosition
    for slot in wanted.occupied.union(state.occupied) {
      let position = wanted.slots[slot].position
      wanted.slots[slot] = state.slots[slot]
      if pinned[slot] { wanted.slots[slot].position = position }
    }
    for axis in layout.pointerAxes { wanted.pointer[Int(axis)] = state.pointer[Int(axis)] }
    (wanted.occupied, wanted.buttons) = (state.occupied, state.buttons.subtracting(swallowed))
    if layout.reporting != .slots {
      if isPointerPinned { wanted.pointerPosition = pointer }
    } else if let oldest = wanted.oldestSlot {
      wanted.pointerPosition = wanted.slots[oldest].position
    }
  }
}
