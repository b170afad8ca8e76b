import Config
import Gestures
import Multitouch

/// The one path of a device's raw events: decoder, hand, recognition, gate.
struct Pipeline {
  private enum TouchOwner {
    /// The arbiter judges it, or has given it to the desktop for now.
    case arbiter
    /// A gesture has its fingers, and the gate has taken them back from the desktop.
    case gesture
    /// It goes to the desktop unjudged, because its beginning was lost or overfilled the gate.
    case desktop
  }

  private var decoder: Decoder
  private let reader: FrameReader
  private var contacts = Frame(at: .zero)
  private var hand: Hand
  private var visible: VisibleContacts
  private var gate: Gate
  /// False when the desktop reads the device for itself.
  private let isGated: Bool
  private let isScreen: Bool
  private var landingDelays = LandingDelays()
  private var owner = TouchOwner.arbiter
  /// Whether an undecided finger went missing. Its lift and its return would be a tap to the desktop.
  private var hasHiddenDropout = false
  private(set) var now = Instant(microseconds: .min)
  /// Whether the hardware reports nothing down.
  private(set) var isIdle = true

  init(_ layout: TouchLayout, _ geometry: Geometry, isGated: Bool) {
    decoder = Decoder(layout)
    reader = FrameReader(layout, geometry)
    hand = Hand(layout, on: geometry.surface)
    visible = VisibleContacts(layout, geometry)
    gate = Gate(layout, geometry)
    self.isGated = isGated
    isScreen = layout.kind == .touchscreen
    contacts.contacts.reserveCapacity(max(layout.slotCount, 1))
  }

  /// When `fireDeadline` must be called if no frame comes. Nothing is decided while a finger is missing.
  @inline(__always)
  func deadline(with recognitions: Instant?) -> Instant? {
    earliest(earliest(hand.deadline, gate.deadline), hand.isMissingFinger ? nil : recognitions)
  }

  mutating func configure(_ profile: Profile, _ rotation: ScreenRotation) {
    landingDelays = LandingDelays(profile)
    hand.down = rotation.down
  }

  /// Takes `events` up to the end of their first frame, and runs that frame if it is whole.
  mutating func receiveFrame(from events: inout UnsafeBufferPointer<InputEvent>, _ recognition: Recognition)
    -> Decoder.Outcome
  {
    let (outcome, time) = decoder.consumeFrame(from: &events)
    switch outcome {
    case .partial: break
    case .eventsLost: abandon(recognition)
    case .frame:
      now = max(now, time)
      isIdle = decoder.state.isIdle
      reader.read(decoder.state, into: &contacts)
      contacts.time = now
      hand.update(with: contacts, isAwaited: recognition.verdict == .undecided)
      recognize(by: recognition)
      pass(on: events.contains { $0.isReport } ? .staleFrame : .frame, recognition)
    }
    return outcome
  }

  /// Takes a frame that was made from libinput's events. The desktop has had those too, so none is owed to it.
  mutating func receive(_ frame: Frame, _ recognition: Recognition) {
    now = max(now, frame.time)
    isIdle = frame.fingerCount == 0
    if owner == .desktop { owner = .arbiter }
    hand.update(with: frame, isAwaited: recognition.verdict == .undecided)
    recognize(by: recognition)
  }

  mutating func fireDeadline(at time: Instant, _ recognition: Recognition) {
    now = max(now, time)
    hand.advance(to: now)
    recognize(by: recognition)
    pass(on: .deadline, recognition)
  }

  mutating func noteWrite(at time: Instant) { gate.noteWrite(at: time) }

  mutating func takeOutput() -> [InputEvent]? { gate.takeOutput() }

  /// Leaves the clone with nothing down.
  mutating func close(at time: Instant) { if isGated { gate.close(at: max(now, time)) } }

  /// Shows the fingers that are down to a recognition that has taken another's place.
  mutating func handOver(to recognition: Recognition, at time: Instant) {
    var fingers = hand.fingers
    fingers.time = max(now, time)
    recognition.receive(fingers)
    fireDeadline(at: time, recognition)
  }

  /// Gives up on the current touch. What was claimed stays hidden, and anything else goes to the desktop.
  mutating func abandon(_ recognition: Recognition) {
    if owner == .gesture { hand.finishGesture() }
    owner = owner == .gesture ? .arbiter : .desktop
    recognition.restart()
  }

  /// Shows the recognizers what the hand has made of the last update, and the hand what they make of it.
  private mutating func recognize(by recognition: Recognition) {
    for note in hand.notes { recognition.report(note) }
    if owner == .desktop, hand.hasNewFrame, hand.fingers.fingerCount == 0 { owner = .arbiter }
    if hand.turn == .spoiled { abandon(recognition) }
    guard owner != .desktop else { return }
    if hand.turn == .outgrown { return endGesture(isRetracted: true, recognition) }
    if hand.turn == .renewed { recognition.restart() }
    if hand.hasNewFrame {
      recognition.receive(hand.fingers)
    } else if !hand.isMissingFinger {
      recognition.advance(to: now)
    }
    if hand.turn == .regrouped, hand.fingers.unlocatedFingers == 0 { recognition.reconsider(at: now) }
    let verdict = recognition.verdict
    if verdict == .claimed || verdict == .finished, owner != .gesture { beginGesture(recognition) }
    if verdict == .finished { endGesture(isRetracted: recognition.isRetracted, recognition) }
  }

  private mutating func beginGesture(_ recognition: Recognition) {
    owner = .gesture
    if recognition.isClaimCurrent { hand.claimFingers() }
    guard isGated else { return }
    visible.update(with: decoder.state, hand)
    gate.cancelContacts(of: decoder.state, sparing: visible.state, moves: recognition.isClaimMoving, at: now)
  }

  private mutating func endGesture(isRetracted: Bool, _ recognition: Recognition) {
    if isRetracted { hand.handBack() } else { hand.finishGesture() }
    owner = .arbiter
    recognition.restart(isRetracting: isRetracted)
    recognition.receive(hand.fingers)
  }

  private mutating func pass(on occasion: Gate.Occasion, _ recognition: Recognition) {
    guard isGated else { return }
    if gate.isFull { abandon(recognition) }
    let isFiltered = visible.isFiltering || !hand.isPlain
    if isFiltered {
      visible.update(with: decoder.state, hand)
      gate.bystanders = visible.bystanders
    }
    let isUndecided = recognition.verdict == .undecided
    hasHiddenDropout =
      isUndecided && !hand.hasLift && (hasHiddenDropout || hand.isMissingFinger || hand.hasReturn)
    // A released contact is held where it set off, so that its travel comes before any lift, which would be a tap.
    let isHeld = isUndecided || isFiltered && visible.hasReleased
    let mode: Gate.Mode =
      !isHeld
      ? .forward
      : hasHiddenDropout ? .freeze : recognition.hasFewerFingers && hand.hasLift ? .holdLift : .hold
    if isScreen, isHeld { gate.landingDelay = landingDelays[recognition.fingerCount] }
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
