import CEventCodes
import Config
import Multitouch

/// A key combination that a gesture presses, releases, or presses and releases on the virtual keyboard.
package struct KeyPress: Equatable, Sendable {
  /// Whether the keys go down, up, or down and then up.
  enum Stroke: Sendable { case downAndUp, down, up }

  let gesture: String
  let action: Action.Name
  package let chord: Chord
  /// Whether a user chose these keys. If so, they must never be down as part of a forbidden chord.
  let needsConsent: Bool
  var stroke = Stroke.downAndUp
  /// A bit mask of this chord's keys that another chord holds down, and that this press must therefore leave
  /// alone.
  var heldElsewhere: UInt16 = 0

  /// Whether this press is reported as the gesture's action. Holding a modifier and releasing a key only
  /// accompany an action.
  var isAction: Bool { stroke == .downAndUp || stroke == .down && chord.isClick }

  /// Appends the press's evdev events, each in a frame of its own. The kernel replaces their zero timestamps
  /// with the current time.
  package func write(to events: inout [InputEvent]) {
    func append(_ index: Int, isDown: Bool) {
      let key = chord.keys[index]
      guard heldElsewhere >> index & 1 == 0, isDown || !key.isWheel else { return }
      events.append(
        key.isWheel
          ? InputEvent(at: .zero, EV_REL, key.code, key.notch)
          : InputEvent(at: .zero, EV_KEY, key.code, isDown ? 1 : 0))
      events.append(.report(at: .zero))
    }
    for index in chord.keys.indices where stroke != .up { append(index, isDown: true) }
    for index in chord.keys.indices.reversed() where stroke != .down { append(index, isDown: false) }
  }

  func with(_ stroke: Stroke) -> KeyPress {
    KeyPress(gesture: gesture, action: action, chord: chord, needsConsent: needsConsent, stroke: stroke)
  }
}
