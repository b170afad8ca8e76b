/// One finger whose position is known, with its movement since it landed.
public struct Touch: Sendable {
  /// The `id` of the finger's ``Contact``.
  public let id: Int
  /// The time at which the finger landed.
  public let landedAt: Instant
  /// The finger's current position, in millimetres.
  public internal(set) var position: Vector
  /// The finger's displacement since the previous frame. It is zero at a deadline.
  public internal(set) var step = Vector.zero
  /// The finger's displacement from the position at which it landed.
  public internal(set) var travel = Vector.zero
  /// The finger's displacement since any finger last landed or lifted.
  public internal(set) var jointTravel = Vector.zero
  /// The finger's smoothed velocity, in millimetres a second.
  public internal(set) var velocity = Vector.zero
}

/// The input of a recognizer: the fingers on a surface, and how they have moved.
///
/// Only an ``Arbiter`` can make one, which is why clients cannot call a recognizer's hooks.
public struct Touches: Sendable {
  /// The most contacts that are read from a frame. No hand has more, and the limit bounds the cost of a
  /// frame.
  static let limit = 16
  /// The time in seconds over which velocity is smoothed, which is about four frames of a touchpad.
  private static let velocityLag = 0.03
  /// A movement of more than this many millimetres in one frame means that the touchpad has given the slot to
  /// another finger. libinput calls this a "touch jump".
  private static let swapDistance = 20.0

  /// The touchpad or touchscreen that the fingers are on.
  public let surface: Surface
  /// The time of this frame or deadline.
  public private(set) var time = Instant(microseconds: .min)
  /// The fingers whose positions are known, oldest first.
  public private(set) var located: [Touch] = []
  /// The number of fingers that are down, including those that the device counts but cannot locate.
  public private(set) var count = 0
  /// The number of fingers that were down before this frame or deadline.
  public private(set) var previousCount = 0
  /// The time at which the first finger landed on the empty surface.
  public private(set) var firstLanding = Instant.zero
  /// The time at which the number of fingers last rose.
  public private(set) var lastLanding = Instant.zero
  /// Whether a physical button is pressed.
  public private(set) var isButtonDown = false
  /// A counter that rises whenever a finger lands or lifts, so that a change of fingers is cheap to detect.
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

  /// Returns the mean of `quantity` over the oldest `fingers` located fingers, or zero if no finger is
  /// located.
  public func mean(ofOldest fingers: Int = .max, _ quantity: (Touch) -> Vector) -> Vector {
    let used = min(fingers, located.count)
    guard used > 0 else { return .zero }
    var sum = Vector.zero
    for index in 0..<used { sum += quantity(located[index]) }
    return sum * (1 / Double(used))
  }

  /// Advances the time to `instant` without moving any finger.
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
      // A touchpad with more fingers than slots may give a slot to another finger. That jump is not a
      // movement.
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
