import Gestures

/// Stands between a device and its clone, and withholds motion rather than touches. It decides nothing:
/// its mode follows the desktop's recognizer and the hand model.
package struct Gate {
  package enum Mode {
    /// Show landings and buttons, with each contact pinned where it is.
    case hold
    /// The same, for a frame in which a finger lifted.
    case holdLift
    /// Show nothing new, because a finger that vanished may not have lifted.
    case freeze
    /// Show everything.
    case forward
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
    /// Contacts are pinned, and any landings in the backlog wait for the `landingDelay`.
    case holding(landingsSince: Instant?)
    /// Released contacts are on their way to their true positions.
    case catchingUp(CatchUp)
    /// Nothing new is shown, until a lift can no longer be a tap.
    case frozen(until: Instant)
    /// Cancelled contacts stay on the clone until the desktop can no longer take their lift for a tap.
    case cancelling(SlotSet, liftAt: Instant)
  }

  /// Seconds. A write later than this can bunch frames. It is a quarter of a usual pad's frame, and many times what
  /// a frame takes on a machine that is not stalled.
  private static let tolerableLateness = 0.002

  let layout: TouchLayout
  let geometry: Geometry
  var state = State.forwarding(hasSkippedMotion: false)
  var encoder: Encoder
  /// What the clone shows, or will once the backlog has played.
  var wanted: TouchState
  var backlog: Backlog
  /// The device's state in the last frame, while the gate is frozen.
  var frozenFrame: TouchState
  private let freshCatchUp: CatchUp
  private var lastFrame = Instant.zero
  /// A count of fingers that the desktop has not been shown, and since when.
  var withheldCount: (count: Int, since: Instant)?
  /// Contacts that are never pinned, since no gesture can take them.
  package var bystanders = SlotSet()
  /// How long a touchscreen's landings wait, since applications act on them.
  package var landingDelay = Duration.zero
  /// When `pass` must next be called if no frame comes.
  package private(set) var deadline: Instant?
  /// Whether the last `pass` used up the room to withhold, so that the touch must go to the desktop.
  package internal(set) var isFull = false

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    encoder = Encoder(layout)
    wanted = TouchState(layout)
    frozenFrame = TouchState(layout)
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
    case .holding, .frozen, .cancelling: break
    }
  }

  package mutating func pass(
    _ device: TouchState, extras: [InputEvent], _ mode: Mode, on occasion: Occasion, at time: Instant
  ) {
    defer { concludePass() }
    if mode == .forward, case .forwarding(let hasSkippedMotion) = state {
      return forward(device, extras: extras, afterSkipping: hasSkippedMotion, on: occasion, at: time)
    }
    stopForwarding()
    liftCancelledContacts(for: device, at: time)
    if mustShowFrozenFrame(before: device, mode) { release(frozenFrame, extras: [], on: .frame, at: time) }
    switch (state, mode) {
    case (.cancelling, _): passButtons(of: device, extras: extras, at: time)
    case (_, .freeze): freeze(device, extras: extras, at: time)
    case (_, .hold), (_, .holdLift): hold(device, extras: extras, isLift: mode == .holdLift, at: time)
    case (_, .forward): release(device, extras: extras, on: occasion, at: time)
    }
    if occasion != .deadline { lastFrame = max(lastFrame, time) }
  }

  private mutating func concludePass() {
    isFull = backlog.isFull
    deadline =
      switch state {
      case .forwarding: nil
      case .holding(let landingsSince): landingsSince.map { $0 + landingDelay }
      case .catchingUp(let catchUp): lastFrame + catchUp.timeout
      case .frozen(let due), .cancelling(_, let due): due
      }
  }

  private mutating func stopForwarding() {
    guard case .forwarding = state else { return }
    wanted.assign(encoder.shown, layout)
    state = .holding(landingsSince: nil)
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
    let buttons = wanted.buttons.subtracting(.physical).union(device.buttons.intersection(.physical))
    let hasExtras = extras.contains { $0.type != EventType.misc }
    guard buttons != wanted.buttons || hasExtras else { return }
    wanted.buttons = buttons
    encoder.encode(wanted, at: time, extras: hasExtras ? extras : [])
  }

  private mutating func release(
    _ device: TouchState, extras: [InputEvent], on occasion: Occasion, at time: Instant
  ) {
    var catchUp = if case .catchingUp(let current) = state { current } else { freshCatchUp }
    if !backlog.isEmpty { playBacklog(at: time) }
    if restoreCount(for: device, at: time) { encoder.encode(wanted, at: time) }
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
      catchUp.isLiftWaiting = isLiftEarly(device, transitions)
      if !catchUp.isLiftWaiting { follow(device) }
      encoder.encode(wanted, at: time, extras: extras)
    }
    let hasCaughtUp =
      wanted.occupied.allSatisfy { wanted.slots[$0].position == device.slots[$0].position }
      && (layout.reporting == .slots || wanted.pointerPosition == device.pointerPosition)
    state = hasCaughtUp ? .forwarding(hasSkippedMotion: false) : .catchingUp(catchUp)
  }

  /// Whether a flick's fingers have lifted with distance still to make up, and nothing else needs the clone.
  private func isLiftEarly(_ device: TouchState, _ transitions: Transitions) -> Bool {
    layout.reporting == .slots && transitions.hasLift && !transitions.hasLanding
      && wanted.buttons.intersection(.physical) == device.buttons.intersection(.physical)
      && wanted.occupied.subtracting(device.occupied).contains {
        wanted.slots[$0].serial == device.slots[$0].serial
          && wanted.slots[$0].position != device.slots[$0].position
      }
  }

  mutating func step(towards device: TouchState, by catchUp: CatchUp) {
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

  /// Takes everything from `device` but the positions of fingers that were already touching.
  mutating func follow(_ device: TouchState) {
    let pinned = wanted.slots(continuingIn: device).intersection(wanted.touchingSlots(layout)).subtracting(
      bystanders)
    let isPointerPinned = wanted.isTouched(layout) && wanted.contactCount == max(device.contactCount, 1)
    let pointer = wanted.pointerPosition
    for slot in wanted.occupied.union(device.occupied) {
      let position = wanted.slots[slot].position
      wanted.slots[slot] = device.slots[slot]
      if pinned[slot] { wanted.slots[slot].position = position }
    }
    for axis in layout.pointerAxes { wanted.pointer[Int(axis)] = device.pointer[Int(axis)] }
    wanted.occupied = device.occupied
    wanted.buttons = device.buttons
    if layout.reporting != .slots {
      if isPointerPinned { wanted.pointerPosition = pointer }
    } else if let oldest = wanted.oldestSlot {
      wanted.pointerPosition = wanted.slots[oldest].position
    }
  }
}
