import Gestures
import Multitouch

/// The one path of a device's raw events: decoder, recognition, gate.
struct Pipeline {
  private enum TouchOwner {
    /// The arbiter judges it, or has given it to the desktop for now.
    case arbiter
    /// A gesture has it, and the gate has taken it back from the desktop.
    case gesture
    /// It goes to the desktop unjudged, because its beginning was lost or overfilled the gate.
    case desktop
  }

  private var decoder: Decoder
  private(set) var gate: Gate
  /// False when the desktop reads the device for itself.
  private let isGated: Bool
  private let reader: FrameReader
  private var suppressed: SuppressedContacts
  private var frame = Frame(at: .zero)
  private var owner = TouchOwner.arbiter
  private(set) var now = Instant(microseconds: .min)

  init(_ layout: TouchLayout, _ geometry: Geometry, isGated: Bool) {
    decoder = Decoder(layout)
    gate = Gate(layout, geometry)
    self.isGated = isGated
    reader = FrameReader(layout, geometry)
    suppressed = SuppressedContacts(layout, geometry)
    frame.contacts.reserveCapacity(max(layout.slotCount, 1))
  }

  private var fingerCount: Int { frame.contacts.count + frame.unlocatedFingers }

  /// Whether the hardware reports nothing down.
  var isIdle: Bool { decoder.isIdle }

  /// Takes `events` up to the end of their first frame, and runs that frame if it is whole.
  mutating func receiveFrame(from events: inout UnsafeBufferPointer<InputEvent>, _ recognition: Recognition)
    -> Decoder.Outcome
  {
    let (outcome, time) = decoder.consumeFrame(from: &events)
    switch outcome {
    case .partial: break
    case .eventsLost: abandon(recognition)
    case .frame: run(recognition, on: events.contains { $0.isReport } ? .staleFrame : .frame, at: time)
    }
    return outcome
  }

  /// Takes a decoded frame, or a deadline, through recognition and the gate.
  mutating func run(_ recognition: Recognition, on occasion: Gate.Occasion, at time: Instant) {
    now = max(now, time)
    var isFiltered = suppressed.count > 0
    let fingersBefore = fingerCount
    if case .deadline = occasion {
      recognition.advance(to: now)
    } else {
      if isFiltered { suppressed.update(with: decoder.state) }
      judge(isFiltered, by: recognition)
    }
    var verdict = recognition.verdict
    if verdict == .claimed || verdict == .finished, owner != .gesture {
      owner = .gesture
      suppressed.claim(decoder.state)
      if isGated { gate.cancelTouch(at: now) }
    }
    if verdict == .finished {
      if recognition.isClaimCurrent {
        suppressAll()
        isFiltered = true
      }
      recognition.restart()
      owner = .arbiter
      judge(isFiltered, by: recognition)
      verdict = recognition.verdict
    }
    guard isGated else { return }
    if gate.isFull {
      abandon(recognition)
      verdict = .released
    }
    let hold: Gate.Mode = fingerCount < fingersBefore ? .holdLift : .hold
    // Holding a released bystander makes the gate send its travel before any lift, which would be a tap.
    let isHeld = verdict == .undecided || isFiltered && suppressed.hasReleased && occasion != .deadline
    let mode = owner == .gesture ? .drop : isHeld ? hold : .forward
    let extras = if case .deadline = occasion { [InputEvent]() } else { decoder.extras }
    if isFiltered {
      gate.pass(suppressed.remainder, extras: extras, mode, on: occasion, at: now)
    } else {
      gate.pass(decoder.state, extras: extras, mode, on: occasion, at: now)
    }
  }

  mutating func setLandingDelay(_ delay: Duration) { gate.landingDelay = delay }

  mutating func noteWrite(at time: Instant) { gate.noteWrite(at: time) }

  mutating func takeOutput() -> [InputEvent]? { gate.takeOutput() }

  /// Leaves the clone with nothing down.
  mutating func close(at time: Instant) { if isGated { gate.close(at: max(now, time)) } }

  /// Shows the fingers that are down to a recognition that has taken another's place.
  mutating func handOver(to recognition: Recognition, at time: Instant) {
    frame.time = max(now, time)
    recognition.receive(frame)
    run(recognition, on: .deadline, at: time)
  }

  /// Gives up on the current touch. What was claimed stays hidden, and anything else goes to the desktop.
  mutating func abandon(_ recognition: Recognition) {
    if owner == .gesture { suppressAll() }
    owner = owner == .gesture ? .arbiter : .desktop
    recognition.restart()
  }

  private mutating func suppressAll() {
    suppressed.suppress(decoder.state)
    suppressed.update(with: decoder.state)
  }

  private mutating func judge(_ isFiltered: Bool, by recognition: Recognition) {
    if isFiltered {
      reader.read(suppressed.remainder, into: &frame)
    } else {
      reader.read(decoder.state, into: &frame)
    }
    frame.time = now
    if owner == .desktop, fingerCount == 0 { owner = .arbiter }
    if owner != .desktop { recognition.receive(frame) }
  }
}
