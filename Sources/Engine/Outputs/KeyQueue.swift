import Config
import Gestures

/// The presses that wait for the virtual keyboard, and the keys that are down on it.
struct KeyQueue {
  /// Presses that wait without a new allocation: what two gestures can earn in one frame, with their holds
  /// and clicks.
  private static let usualPresses = 48
  /// How long a button stays down, and then up. libinput takes a change within 25 ms of the last for a
  /// bounce, and would deliver it after the modifier's release or not at all.
  private static let clickTime = Duration.milliseconds(50)
  /// Clicks that may wait. More would go on long after the fingers had stopped.
  private static let clickLimit = 4

  private var waiting: [KeyPress] = []
  /// The chords whose `down` has been ordered, and whose `up` has not.
  private var down: [KeyPress] = []
  /// The holds that have been asked for and not yet let go.
  private var holds: [(owner: ObjectIdentifier, press: KeyPress)] = []
  private var pauseEnd = Instant(microseconds: .min)

  /// While this is set, no key goes down. Presses wait in their order, and a release at the front still passes.
  var isSuspended = false

  init() {
    waiting.reserveCapacity(Self.usualPresses)
    down.reserveCapacity(Chord.limit)
    holds.reserveCapacity(Chord.limit)
  }

  /// When `next`, having given nil, has something new.
  var deadline: Instant? { waiting.isEmpty || isBlocked ? nil : pauseEnd }

  /// Whether the next press waits for `isSuspended` to be cleared.
  var isBlocked: Bool { isSuspended && !waiting.isEmpty && waiting[0].stroke != .up }

  mutating func tap(_ press: KeyPress) {
    guard press.chord.isClick else { return waiting.append(press) }
    guard waiting.count(where: { $0.chord.isClick && $0.stroke == .down }) < Self.clickLimit else { return }
    waiting.append(press.with(.down))
    waiting.append(press.with(.up))
  }

  /// Puts the keys down, unless `owner` holds them already.
  mutating func hold(_ press: KeyPress, for owner: ObjectIdentifier) {
    guard !holds.contains(where: { $0.owner == owner }) else { return }
    holds.append((owner, press))
    waiting.append(press.with(.down))
  }

  mutating func releaseHold(for owner: ObjectIdentifier) {
    guard let index = holds.firstIndex(where: { $0.owner == owner }) else { return }
    waiting.append(holds.remove(at: index).press.with(.up))
  }

  /// Drops what waits, and releases what is down at once.
  mutating func releaseAll() {
    waiting.removeAll(keepingCapacity: true)
    holds.removeAll(keepingCapacity: true)
    for press in down.reversed() { waiting.append(press.with(.up)) }
    pauseEnd = Instant(microseconds: .min)
  }

  mutating func next(at time: Instant) -> KeyPress? {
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
}
