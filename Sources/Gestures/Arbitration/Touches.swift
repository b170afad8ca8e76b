/// One located finger and its history.
public struct Touch: Sendable {
  /// The id of its contact.
  public let id: Int
  /// When it landed.
  public let landedAt: Instant
  /// Where it is.
  public internal(set) var position: Vector
  /// How far it moved in this step.
  public internal(set) var step = Vector.zero
  /// How far it is from where it landed.
  public internal(set) var travel = Vector.zero
  /// How far it has moved since any finger last landed or lifted.
  public internal(set) var jointTravel = Vector.zero
  /// Its smoothed velocity.
  public internal(set) var velocity = Vector.zero
}

/// What a recognizer sees: the fingers on a surface and how they got there.
///
/// Only an ``Arbiter`` can make one, which is why clients cannot call a recognizer's hooks.
public struct Touches: Sendable {
  /// Contacts beyond this many in a frame are ignored. No hand has more, and it bounds a frame's cost.
  static let limit = 16
  /// Seconds over which velocity is smoothed: about four frames of a touchpad.
  private static let velocityLag = 0.03
  /// Millimetres in one frame beyond which a pad has swapped fingers (libinput's "touch jump").
  private static let swapDistance = 20.0

  /// What is being touched.
  public let surface: Surface
  /// The time of this frame or deadline.
  public private(set) var time = Instant(microseconds: .min)
  /// The located fingers, oldest first.
  public private(set) var located: [Touch] = []
  /// How many fingers are down, located or not.
  public private(set) var count = 0
  /// How many were down before this step.
  public private(set) var previousCount = 0
  /// When the first finger landed on the empty surface.
  public private(set) var firstLanding = Instant.zero
  /// When the count last rose.
  public private(set) var lastLanding = Instant.zero
  /// Whether a physical button is pressed.
  public private(set) var isButtonDown = false
  /// Counts up whenever a finger lands or lifts.
  private(set) var generation = 0
  let thresholds: Thresholds
  private var lastFrame = Instant.zero

  init(on surface: Surface, _ thresholds: Thresholds) {
    self.surface = surface
    self.thresholds = thresholds
    located.reserveCapacity(Self.limit)
  }

  /// The centre of the located fingers.
  public var centroid: Vector { mean { $0.position } }

  /// The farthest that any located finger is from where it landed, in millimetres.
  public var greatestTravel: Double { located.reduce(0) { max($0, $1.travel.length) } }

  /// The mean of `quantity` over the oldest `fingers` located fingers; zero if there are none.
  public func mean(ofOldest fingers: Int = .max, _ quantity: (Touch) -> Vector) -> Vector {
    let used = min(fingers, located.count)
    guard used > 0 else { return .zero }
    var sum = Vector.zero
    for index in 0..<used { sum += quantity(located[index]) }
    return sum * (1 / Double(used))
  }

  /// Moves the clock on with the fingers at rest.
  mutating func rest(until instant: Instant) {
    time = max(time, instant)
    previousCount = count
    for index in located.indices { located[index].step = .zero }
  }

  mutating func update(with frame: Frame) {
    rest(until: frame.time)
    let before = located.count
    located.removeAll { touch in !frame.contacts.contains { $0.id == touch.id } }
    let survivors = located.count
    for contact in frame.contacts where contact.position.length.isFinite {
      if let index = located.firstIndex(where: { $0.id == contact.id }) {
        located[index].step = contact.position - located[index].position
        located[index].position = contact.position
      } else if located.count < Self.limit {
        located.append(Touch(id: contact.id, landedAt: time, position: contact.position))
      }
    }
    count = located.count + min(max(frame.unlocatedFingers, 0), Self.limit)
    isButtonDown = frame.isButtonDown
    if count > previousCount { lastLanding = time }
    if previousCount == 0 { firstLanding = time }
    accumulate(
      fingersChanged: count != previousCount || survivors != before || survivors != located.count,
      mayHaveSwapped: count > located.count || previousCount > before)
  }

  private mutating func accumulate(fingersChanged: Bool, mayHaveSwapped: Bool) {
    let elapsed = max(time.seconds(since: lastFrame), 0)
    lastFrame = time
    if fingersChanged { generation &+= 1 }
    for index in located.indices {
      var touch = located[index]
      // A pad with more fingers than slots may hand a slot to another finger, which is no movement.
      if mayHaveSwapped, count != previousCount || touch.step.length > Self.swapDistance {
        touch.step = .zero
      }
      touch.travel += touch.step
      touch.jointTravel = fingersChanged ? .zero : touch.jointTravel + touch.step
      touch.velocity = (touch.velocity * Self.velocityLag + touch.step) * (1 / (Self.velocityLag + elapsed))
      located[index] = touch
    }
  }
}
