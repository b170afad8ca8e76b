import Multitouch
import Replay

extension Demo {
  /// Three fingers, upwards.
  static var events: [InputEvent] { events(fingers: 3, along: .vertical) }
}
