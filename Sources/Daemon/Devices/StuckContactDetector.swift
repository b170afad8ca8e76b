import Engine
import Gestures
import Multitouch

/// Tells a stuck contact from a hand that is using the device, while a grab waits for the device to be idle.
struct StuckContactDetector {
  /// The time for which contacts must stay in place to count as stuck. It is several times the longest press
  /// that a desktop waits for.
  private static let stuckTime = Duration.seconds(5)
  /// The millimetres that a contact may wander and still count as in place. That is about twice the 1.3 mm
  /// that libinput allows a tap.
  private static let tolerance = 3.0

  private var decoder: Decoder
  private let reader: FrameReader
  /// The frame in which a contact last landed, lifted or moved.
  private var anchor: Frame?

  init(_ traits: DeviceTraits) {
    decoder = Decoder(traits.layout)
    reader = FrameReader(traits.layout, traits.geometry)
  }

  /// The time at which the contacts will count as stuck. They never do while a button is held, because
  /// lifting them would drop whatever the user is dragging.
  var deadline: Instant? { anchor.flatMap { $0.isButtonDown ? nil : $0.time + Self.stuckTime } }

  /// Compares the contacts with `snapshot`, which is one frame that reports every slot, axis and key of the
  /// device.
  mutating func update(with snapshot: [InputEvent], at now: Instant) {
    for event in snapshot { _ = decoder.consume(event) }
    var frame = Frame(at: now)
    reader.read(decoder.state, into: &frame)
    if let anchor, Self.isInPlace(frame, since: anchor) { return }
    anchor = frame
  }

  /// Starts the wait anew, so that a grab that fails is not tried again at once.
  mutating func restart(at now: Instant) { anchor?.time = now }

  private static func isInPlace(_ frame: Frame, since anchor: Frame) -> Bool {
    frame.isButtonDown == anchor.isButtonDown && frame.fingerCount == anchor.fingerCount
      && frame.contacts.elementsEqual(anchor.contacts) {
        $0.id == $1.id && ($0.position - $1.position).length <= tolerance
      }
  }
}
