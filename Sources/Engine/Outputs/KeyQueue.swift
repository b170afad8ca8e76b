import Config
import Gestures

/// The presses that wait for the virtual keyboard, and the keys that are down on it.
struct KeyQueue {
  /// The reserved capacity of the queue, which avoids allocations. It covers the presses that two gestures
  /// can cause in one frame, with their holds and clicks.
  private static let usualPresses = 48
  /// How long a button stays down, and then up. libinput treats a change within 25 ms of the previous change
  /// as contact bounce, and would deliver that change after the modifier's release or not at all.
  private static let clickTime = Duration.milliseconds(50)
  /// The maximum number of waiting clicks. More clicks would continue long after the fingers had stopped.
  private static let clickLimit = 4

  private var waiting: [KeyPress] = []
  /// The chords whose `down` has been sent to the keyboard, and whose `up` has not.
  private var down: [KeyPress] = []
  /// The held modifiers that have been requested and not yet released.
  private var holds: [(owner: ObjectIdentifier, press: KeyPress)] = []
  private var pauseEnd = Instant(microseconds: .min)

  /// While this flag is set, no key goes down. Presses wait in order, but a release at the front of the queue
  /// still passes.
  var isSuspended = false

  init() {
    waiting.reserveCapacity(Self.usualPresses)
    down.reserveCapacity(Chord.limit)
    holds.reserveCapacity(Chord.limit)
  }

  /// The time at which `next` will have another press, after it has returned nil.
  var deadline: Instant? { waiting.isEmpty || isBlocked ? nil : pauseEnd }

  /// Whether the next press waits for `isSuspended` to be cleared.
  var isBlocked: Bool { isSuspended && !waiting.isEmpty && waiting[0].stroke != .up }

  mutating func tap(_ press: KeyPress) {
    guard press.chord.isClick else { return waiting.append(press) }
    guard waiting.count(where: { $0.chord.isClick && $0.stroke == .down }) < Self.clickLimit else { return }
    waiting.append(press.with(.down))
    waiting.append(press.with(.up))
  }

  /// Presses the keys and keeps them down, unless `owner` already holds keys.
  mutating func hold(_ press: KeyPress, for owner: ObjectIdentifier) {
    guard !holds.contains(where: { $0.owner == owner }) else { return }
    holds.append((owner, press))
    waiting.append(press.with(.down))
  }

  mutating func releaseHold(for owner: ObjectIdentifier) {
    guard let index = holds.firstIndex(where: { $0.owner == owner }) else { return }
    waiting.append(holds.remove(at: index).press.with(.up))
  }

  /// Discards the waiting presses, and releases all pressed keys at once.
  mutating func releaseAll() {
    waiting.removeAll(keepingCapacity: true)
    holds.removeAll(keepingCapacity: true)
    for press in down.reversed() { waiting.append(press.with(.up)) }
    pauseEnd = Instant(microseconds: .min)
  }

  mutating func next(at time: Instant) -> KeyPress? {
    while let first = waiting.first, wouldBeForbidden(first) { waiting.removeFirst() }
    guard let first = waiting.first, !isBlocked, !first.chord.isClick || time >= pauseEnd else { return nil }
    var press = waiting.removeFirst()
    if press.stroke == .up, let index = down.lastIndex(where: { $0.chord == press.chord }) {
      down.remove(at: index)
    }
    for (index, key) in press.chord.keys.enumerated()
    where down.contains(where: { $0.chord.keys.contains(key) }) {
      press.heldElsewhere |= 1 << index
    }
    if press.stroke == .down { down.append(press) }
    if press.chord.isClick { pauseEnd = time + Self.clickTime }
    return press
  }

  /// Returns whether a press would complete a forbidden chord in which a user's own gesture has a part. The config
  /// refuses such a chord in one gesture, but one gesture can hold keys while another presses more.
  private func wouldBeForbidden(_ press: KeyPress) -> Bool {
    guard press.stroke != .up, press.needsConsent || down.contains(where: \.needsConsent) else {
      return false
    }
    var pressed = PressedKeys()
    pressed.add(press.chord)
    for held in down { pressed.add(held.chord) }
    return pressed.forbiddenChord != nil
  }
}
