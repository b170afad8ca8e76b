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
      if isTouchpad { hoverFilter.apply(to: &contacts) }
      hand.mayPinch = ownership == .undecided && recognition.mayPinch
      let update = hand.update(with: contacts, isAwaited: ownership == .undecided)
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
    recognize(hand.update(with: frame, isAwaited: ownership == .undecided))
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
    // libinput picks the button by the fingers on the pad, so a click must come with the real ones.
    if contacts.isButtonDown, recognition.fourFingerPath != nil {
      hand.forgetClaimedTravel()
      return endGesture(isHandedBack: true)
    }
    var isRegrouped = false
    switch update.change {
    case .none: break
    case .regrouped: isRegrouped = hand.fingers.unlocatedFingers == 0
    case .besideSlidingPalm: abandonTouch()
    case .renewed: if ownership != .unjudged { recognition.restart() }
    case .handBack: if ownership != .unjudged { return endGesture(isHandedBack: true) }
    }
    guard ownership != .unjudged, update.hasFrame || !update.isMissingFinger else { return }
    follow(
      update.hasFrame
        ? recognition.receive(hand.fingers, isRegrouped: isRegrouped) : recognition.advance(to: now))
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
    let isSubstituted = recognition.fourFingerPath != nil
    if claim.isOfFingersDown { hand.claimFingers(isMoving: claim.isMoving, ignoresRoll: !isSubstituted) }
    if isSubstituted { hand.hideOtherContacts() }
    guard isGrabbed else { return }
    visible.update(with: decoder.state, hand)
    let asStrokes = claim.isMoving && !isTouchpad && !canCancelTouches
    gate.cancelContacts(of: decoder.state, sparing: visible.state, asStrokes: asStrokes, at: now)
  }

  private mutating func endGesture(isHandedBack: Bool) {
    if isHandedBack { hand.handBack() } else { hand.finishGesture() }
    ownership.transition(on: .gestureEnded)
    recognition.restart(isRetracting: isHandedBack)
    follow(recognition.receive(hand.fingers))
  }

  @inline(__always)
  private func gateMode(after update: HandUpdate) -> Gate.Mode {
    guard ownership == .undecided else { return .forward }
    if update.isMissingFinger || update.hasLift && recognition.hasFewerFingers { return .holdLift }
    // libinput discards a pad's jump too, so holding one back would only delay the scroll that follows it.
    let isHarmlessJump = update.hasJump && isTouchpad && recognition.fingerCount < 3
    return isHarmlessJump ? .forward : .hold
  }

  private mutating func pass(_ update: HandUpdate, on occasion: Gate.Occasion) {
    guard isGrabbed else { return }
    if gateNeeds.isFull { abandonTouch() }
    if let path = recognition.fourFingerPath {
      substitutes.follow(path, like: decoder.state)
      hand.hideOtherContacts()
      visible.update(with: decoder.state, hand)
    }
    if substitutes.hasSwipe { passSubstitutes(on: occasion) }
    guard !substitutes.hasSwipe else { return }
    let isFiltered = visible.isFiltering || !hand.isPlain
    if isFiltered {
      visible.update(with: decoder.state, hand)
      gate.bystanders = visible.bystanders
    }
    let mode = gateMode(after: update)
    let isWaitingScreen = ownership == .undecided && !isTouchpad
    if isWaitingScreen {
      gate.landingDelay = landingDelays.delay(for: recognition.fingerCount, canCancel: canCancelTouches)
    }
    // Timestamps mean nothing without the contacts, and would wake the desktop for each frame of a gesture.
    let hasExtras =
      occasion != .deadline && !(isFiltered && visible.isEmpty && decoder.extras.allSatisfy(\.isTimestamp))
    let extras = hasExtras ? decoder.extras : []
    if isFiltered {
      if visible.mayLandAsTap {
        visible.setFingerCount(4)
        gateNeeds = gate.pass(visible.state, extras: [], mode, on: .hiddenStep, at: now)
        visible.setFingerCount(3)
      }
      gateNeeds = gate.pass(visible.state, extras: extras, mode, on: occasion, at: now)
      while visible.stepReleasedContacts(towards: decoder.state) {
        gateNeeds = gate.pass(visible.state, extras: [], mode, on: .hiddenStep, at: now)
      }
    } else {
      gateNeeds = gate.pass(decoder.state, extras: extras, mode, on: occasion, at: now)
    }
    if isWaitingScreen, canCancelTouches, recognition.isWholeHandLanding {
      gate.withdrawStillFingers(at: now)
    }
  }

  /// Shows the desktop three fingers in place of all that is on the device, and lifts them once the swipe is over.
  /// They land only when the real contacts can lift without a click, which may be after a brief swipe has ended.
  private mutating func passSubstitutes(on occasion: Gate.Occasion) {
    if gate.couldCancelledContactsClick, !contacts.isButtonDown {
      gateNeeds = gate.pass(visible.state, extras: [], .forward, on: occasion, at: now)
      if gate.couldCancelledContactsClick { return }
    }
    gate.bystanders = SlotSet()
    while substitutes.catchUp() {
      gateNeeds = gate.pass(substitutes.state, extras: [], .forward, on: .hiddenStep, at: now)
    }
    if recognition.fourFingerPath == nil { substitutes.lift() }
    let extras = occasion == .deadline || !substitutes.hasSwipe ? [] : decoder.extras
    gateNeeds = gate.pass(substitutes.state, extras: extras, .forward, on: occasion, at: now)
  }
}
