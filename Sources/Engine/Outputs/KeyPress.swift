import CEventCodes
import Config
import Multitouch

/// A chord that a gesture presses, releases, or both.
package struct KeyPress: Equatable, Sendable {
  enum Stroke: Sendable { case downAndUp, down, up }

  let gesture: String
  let action: Action.Name
  package let chord: Chord
  var stroke = Stroke.downAndUp
  /// A bit for each key of the chord that another holds down, and that this one must leave so.
  var heldElsewhere: UInt16 = 0

  /// Whether it counts as the action. A hold and a release only go with one.
  var isAction: Bool { stroke == .downAndUp || stroke == .down && chord.isClick }

  /// Appends its events, each in a frame of its own. The kernel replaces their time of zero with the present.
  package func write(to events: inout [InputEvent]) {
    func append(_ index: Int, isDown: Bool) {
      let key = chord.keys[index]
      guard heldElsewhere >> index & 1 == 0, isDown || !key.isWheel else { return }
      events.append(
        key.isWheel
          ? InputEvent(at: .zero, EV_REL, EventCode(key.code), key.notch)
          : InputEvent(at: .zero, EV_KEY, EventCode(key.code), isDown ? 1 : 0))
      events.append(.report(at: .zero))
    }
    for index in chord.keys.indices where stroke != .up { append(index, isDown: true) }
    for index in chord.keys.indices.reversed() where stroke != .down { append(index, isDown: false) }
  }

  func with(_ stroke: Stroke) -> KeyPress {
    KeyPress(gesture: gesture, action: action, chord: chord, stroke: stroke)
  }
}
