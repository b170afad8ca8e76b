import Engine
import Gestures
import Multitouch

/// Tells a contact that is stuck from a hand at work, while a grab waits for a device to be idle.
struct StuckContactDetector {
  /// How long the contacts must stay in place. It is several times the longest press that a desktop waits for.
  private static let stuckTime = Duration.seconds(5)
  /// Millimetres that a contact may wander and still be in place: libinput's 1.3 mm for a tap, about doubled.
  private static let tolerance = 3.0

  private var decoder: Decoder
  private let reader: FrameReader
  /// The contacts when they last landed, lifted or moved.
  private var anchor: Frame?

  init(_ traits: DeviceTraits) {
    decoder = Decoder(traits.layout)
    reader = FrameReader(traits.layout, traits.geometry)
  }

  /// When the contacts will count as stuck. They never do while a button is held, since lifting them would drop
  /// whatever the user is dragging.
  var deadline: Instant? { anchor.flatMap { $0.isButtonDown ? nil : $0.time + Self.stuckTime } }

  /// Takes one frame that states everything about the device.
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
