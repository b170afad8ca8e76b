import Gestures
import Multitouch

/// The path of a device's raw events: decoder, recognition, gate.
final class Pipeline {
  private(set) var decoder: Decoder
  /// Nil when the desktop reads the device for itself.
  let gate: Gate?
  let shortcut: Shortcut
  private let reader: FrameReader
  private var spent: SpentContacts
  private var frame = Frame(at: .zero)
  /// Whether the gate has been told of the current claim.
  private var isRetracted = false
  /// Whether the touch goes to the desktop unjudged, because its beginning was lost or overfilled the gate.
  private var isBypassing = false

  init(_ layout: TouchLayout, _ geometry: Geometry, hasGate: Bool) {
    decoder = Decoder(layout)
    gate = hasGate ? Gate(layout, geometry) : nil
    shortcut = Shortcut(layout)
    reader = FrameReader(layout, geometry)
    spent = SpentContacts(layout)
    frame.contacts.reserveCapacity(max(layout.slotCount, 1))
  }

  func decode(_ event: InputEvent) -> Decoder.Outcome { decoder.consume(event) }

  /// Takes a decoded frame, or a deadline, through recognition and the gate.
  func run(_ recognition: Recognition, on occasion: Gate.Occasion, at time: Instant) {
    var isFiltered = !spent.isEmpty
    let fingersBefore = frame.fingerCount
    if occasion == .deadline {
      recognition.advance(to: time)
    } else {
      if isFiltered { spent.update(with: decoder.state) }
      judge(isFiltered, by: recognition, at: time)
    }
    if recognition.isClaimed, !isRetracted { gate?.retract(at: time) }
    isRetracted = recognition.isClaimed
    if isRetracted, !recognition.hasActiveGesture {
      if recognition.isClaimCurrent {
        spendAll()
        isFiltered = true
      }
      recognition.restart()
      isRetracted = false
      judge(isFiltered, by: recognition, at: time)
    }
    if gate?.isFull == true { abandon(recognition) }
    let hold: Gate.Mode = frame.fingerCount < fingersBefore ? .holdLift : .hold
    let mode = isRetracted ? .drop : recognition.isHolding ? hold : .forward
    gate?.pass(
      isFiltered ? spent.remainder : decoder.state, extras: occasion == .deadline ? [] : decoder.extras, mode,
      on: occasion, at: time)
  }

  /// Opens the shortcut if the desktop has the whole touch, and only a landing or a lift can change that.
  func offerShortcut(_ recognition: Recognition, at time: Instant) {
    guard !isRetracted, spent.isEmpty, frame.fingerCount > 0, gate?.isTransparent(to: decoder) == true,
      recognition.ignoresMotion
    else { return }
    shortcut.open(after: decoder, at: time)
  }

  /// Closes the shortcut and reads what took it. Returns the time of the last such frame, if there is one.
  func leaveShortcut(_ recognition: Recognition) -> Instant? {
    defer { shortcut.close() }
    guard let time = shortcut.events.last?.time else { return nil }
    for event in shortcut.events where decoder.consume(event) == .frame {
      judge(false, by: recognition, at: event.time)
    }
    gate?.adopt(decoder, at: time)
    return time
  }

  /// Gives up on the current touch. What was claimed stays hidden, and anything else goes to the desktop.
  func abandon(_ recognition: Recognition) {
    if isRetracted { spendAll() } else { isBypassing = true }
    recognition.restart()
    isRetracted = false
  }

  private func spendAll() {
    spent.spend(decoder.state)
    spent.update(with: decoder.state)
  }

  private func judge(_ isFiltered: Bool, by recognition: Recognition, at time: Instant) {
    reader.read(isFiltered ? spent.remainder : decoder.state, into: &frame)
    frame.time = time
    if frame.fingerCount == 0 { isBypassing = false }
    if !isBypassing { recognition.receive(frame) }
  }
}
