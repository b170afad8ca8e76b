import Gestures

/// The history of one contact. It continues when the device loses the contact and gives it a new id.
struct Track {
  enum Presence {
    case present
    /// The contact is missing from this frame, and the hand model has not yet decided why.
    case vanished
    /// The device has lost the contact, which may return until the hand's `returnDue`.
    case lost
    /// The device reports this finger and its neighbour as one contact.
    case merged
    /// The finger slid over the edge of the surface.
    case offEdge
  }

  /// Millimetres that a contact may wander and still rest: libinput's dead zone for a scroll.
  private static let restRadius = 1.5
  /// How long a contact must stay within `restRadius` to count as resting. It is libinput's wait before it judges two
  /// fingers.
  private static let restTime = Duration.milliseconds(150)

  /// The id that the recognizers see. Unlike `contactID`, it survives a dropout.
  let id: Int
  let landedAt: Instant
  var contactID: Int
  private(set) var role: ContactRole
  var presence = Presence.present
  /// The contact's position. While the contact is missing, this moves along with the other fingers.
  var position: Vector
  /// The position that the recognizers see, which leaves out jumps and creep.
  var reported: Vector
  /// The position that the device reports in this frame, before it is checked for a jump.
  var sensed: Vector
  /// The contact's movement in this frame.
  var step = Vector.zero
  /// The peak size and pressure since the contact landed, each scaled so that a palm reaches 1.
  var sizeAndPressure: SIMD2<Float>
  /// The position from which `travel` is measured. `handTravel` is how far the hand has gone in the same time.
  var origin: Vector
  var handTravel = Vector.zero
  /// Whether the device has ever lost the contact for a moment.
  var hasDroppedOut = false
  /// Whether the contact may still turn out to be one more finger of the gesture that is under way.
  var mayJoin = false
  /// Whether the contact comes out of hiding in this frame. The desktop then sees it land at its `origin`.
  var isReleased = false
  /// The `reported` position at the hand's last intended movement. `heading` is the direction of that movement.
  var mark: Vector
  var heading = Vector.zero
  private var restPlace: Vector
  private(set) var restSince: Instant

  init(_ contact: Contact, id: Int, role: ContactRole, at time: Instant) {
    self.id = id
    self.role = role
    landedAt = time
    contactID = contact.id
    sizeAndPressure = contact.sizeAndPressure
    restSince = time
    let place = contact.position
    (position, sensed, reported, origin, mark, restPlace) = (place, place, place, place, place, place)
  }

  var isPresent: Bool { presence == .present }
  var travel: Vector { position - origin }

  func isResting(at time: Instant) -> Bool { time >= restSince + Self.restTime }

  func distance(to other: Track) -> Double { (position - other.position).length }

  mutating func takeStep(at time: Instant) {
    position += step
    reported += step
    let wander = position - restPlace
    if wander.dot(wander) > Self.restRadius * Self.restRadius { (restPlace, restSince) = (position, time) }
  }

  mutating func measureFromHere() { (origin, handTravel) = (position, .zero) }

  mutating func changeRole(on event: ContactRole.Event) { role.transition(on: event) }

  /// Makes the contact a finger again. Its jumps and creep are forgotten, because the recognizers meet it anew.
  mutating func rejoinHand() {
    changeRole(on: .rejoined)
    (reported, mark) = (position, position)
  }
}
