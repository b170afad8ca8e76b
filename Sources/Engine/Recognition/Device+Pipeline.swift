import Gestures
import Multitouch

// The one path of a device's events: decoder, hand model, recognition, gate.
extension Device {
  /// Takes `events` up to the end of their first frame. Returns false if the kernel dropped some.
  mutating func receiveFrame(from events: inout UnsafeBufferPointer<InputEvent>) -> Bool {
    defer { conclude() }
    let (outcome, time) = decoder.consumeFrame(from: &events)
    isFrameOpen = outcome == .partial
    switch outcome {
    case .partial: break
    case .eventsLost: abandonTouch()
    case .frame:
      now = max(now, time)
      isIdle = decoder.state.isIdle
      reader.read(decoder.state, into: &contacts)
      contacts.time = now
      let update = hand.update(with: contacts, isAwaited: ownership.isUndecided)
      recognize(update)
      pass(update, on: events.contains { $0.isReport } ? .staleFrame : .frame)
    }
    return outcome != .eventsLost
  }

  /// Takes a frame that was made from libinput's events. The desktop has had those too, so none is owed to it.
  mutating func receive(_ frame: Frame) {
    now = max(now, frame.time)
    isIdle = frame.fingerCount == 0
    ownership.transition(on: .allLifted)
    recognize(hand.update(with: frame, isAwaited: ownership.isUndecided))
    conclude()
  }

  mutating func fireDeadline(at time: Instant) {
    now = max(now, time)
    let update = hand.advance(to: now)
    recognize(update)
    pass(update, on: .deadline)
    conclude()
  }

  /// Gives up on the current touch. What a gesture claimed stays hidden, and anything else goes to the desktop.
  mutating func abandonTouch() {
    if ownership == .gesture { hand.finishGesture() }
    ownership.transition(on: .abandoned)
    recognition.restart()
  }

  /// Shows the recognizers what the hand model made of a frame or deadline, and acts on their answer.
  private mutating func recognize(_ update: HandUpdate) {
    for note in hand.notes { recognition.report(note) }
    if update.hasFrame, hand.fingers.fingerCount == 0 { ownership.transition(on: .allLifted) }
    if update.change == .besideSlidingPalm { abandonTouch() }
    guard ownership != .unjudged else { return }
    if update.change == .handBack { return endGesture(isHandedBack: true) }
    if update.change == .renewed { recognition.restart() }
    guard update.hasFrame || update.dropout != .waiting else { return }
    let isRegrouped = update.change == .regrouped && hand.fingers.unlocatedFingers == 0
    follow(
      update.hasFrame
        ? recognition.receive(hand.fingers, regroupedAt: isRegrouped ? now : nil) : recognition.advance(to: now))
  }

  mutating func follow(_ outcome: Recognition.Outcome) {
    switch outcome {
    case .released: ownership.transition(on: .desktopReleased)
    case .undecided: ownership.transition(on: .desktopWaits)
    case .underWay(let claim): beginGesture(claim)
    case .ended(let claim), .handedBack(let claim):
      beginGesture(claim)
      endGesture(isHandedBack: outcome == .handedBack(claim))
    }
  }

  private mutating func beginGesture(_ claim: Recognition.Claim) {
    guard ownership != .gesture else { return }
    ownership.transition(on: .gestureBegan)
    if claim.isOfFingersDown { hand.claimFingers() }
    guard isGrabbed else { return }
    visible.update(with: decoder.state, hand)
    gate.cancelContacts(of: decoder.state, sparing: visible.state, moves: claim.isMoving, at: now)
  }

  private mutating func endGesture(isHandedBack: Bool) {
    if isHandedBack { hand.handBack() } else { hand.finishGesture() }
    ownership.transition(on: .gestureEnded)
    recognition.restart(isRetracting: isHandedBack)
    follow(recognition.receive(hand.fingers))
  }

  private mutating func pass(_ update: HandUpdate, on occasion: Gate.Occasion) {
    guard isGrabbed else { return }
    if gate.isFull { abandonTouch() }
    let isFiltered = visible.isFiltering || !hand.isPlain
    if isFiltered {
      visible.update(with: decoder.state, hand)
      gate.bystanders = visible.bystanders
    }
    if update.dropout != .none { ownership.transition(on: .fingerMissing) }
    if update.hasLift { ownership.transition(on: .fingerLifted) }
    // A released contact is held where it set off, so that its travel comes before any lift, which would be a tap.
    let isHeld = ownership.isUndecided || isFiltered && visible.hasReleased
    let mode: Gate.Mode =
      !isHeld
      ? .forward
      : ownership == .undecided(hidesDropout: true)
        ? .freeze : recognition.hasFewerFingers && update.hasLift ? .holdLift : .hold
    if isHeld, traits.surface.kind == .touchscreen {
      gate.landingDelay = landingDelays[recognition.fingerCount]
    }
    // Timestamps mean nothing without the contacts, and would wake the desktop for each frame of a gesture.
    let hasExtras =
      occasion != .deadline
      && !(isFiltered && visible.isEmpty && decoder.extras.allSatisfy { $0.type == EventType.misc })
    let extras = hasExtras ? decoder.extras : []
    if isFiltered {
      gate.pass(visible.state, extras: extras, mode, on: occasion, at: now)
    } else {
      gate.pass(decoder.state, extras: extras, mode, on: occasion, at: now)
    }
  }
}
