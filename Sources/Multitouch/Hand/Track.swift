import Gestures

/// A contact's history, which outlasts a change of its id.
struct Track {
  enum Presence {
    case present
    /// It is missing from this frame, and nobody has judged why.
    case vanished
    /// It may return until the hand's `returnDue`.
    case lost
    /// It shares its neighbour's contact.
    case merged
    /// It slid off the surface.
    case offEdge
  }

  /// Millimetres that a contact may wander and still rest: libinput's dead zone for a scroll.
  private static let restRadius = 1.5
  /// How long it must have done so: libinput's wait before it judges two fingers.
  private static let restTime = Duration.milliseconds(150)

  /// What recognizers know it by.
  let id: Int
  let landedAt: Instant
  var contactID: Int
  private(set) var role: ContactRole
  var presence = Presence.present
  /// Where it is or, while it is missing, would be.
  var position: Vector
  /// Where recognizers are told that it is: its position without jumps and creep.
  var reported: Vector
  /// Where the device has it in this frame, before that is believed.
  var sensed: Vector
  /// Its movement in this frame.
  var step = Vector.zero
  /// The peak size and pressure since the contact landed, each scaled so that a palm reaches 1.
  var sizeAndPressure: SIMD2<Float>
  /// Where the present measure of its travel began, and how far the hand has gone since.
  var origin: Vector
  var handTravel = Vector.zero
  /// Whether the device has ever lost it for a moment.
  var hasDroppedOut = false
  /// Whether it may still turn out to be one more finger of the gesture that is under way.
  var mayJoin = false
  /// Whether the desktop is to see it land at its `origin` in this frame.
  var isReleased = false
  /// Its `reported` position when the hand was last taken to have moved, and the way that it was going.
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
