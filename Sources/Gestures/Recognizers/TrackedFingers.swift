/// The set of fingers that began a continuous gesture. No other finger can steer the gesture or keep it
/// going.
struct TrackedFingers: Sendable {
  private var ids = SIMD16<Int>()
  /// The number of elements of `ids` that are in use.
  private var located = 0
  /// The number of tracked fingers that are still down, including those that the device counts but cannot
  /// locate.
  private(set) var count = 0
  private var size = 0
  private var generation = 0
  /// The time at which a tracked finger last lifted.
  private var lastLift = Instant(microseconds: .min)

  init() {}

  /// Starts to track every finger that is down.
  init(_ touches: Touches) {
    generation = touches.generation
    size = touches.count
    count = size
    for touch in touches.located { add(touch) }
  }

  /// Removes the fingers that have lifted. A finger that lands at or after such a lift takes the free place,
  /// because a touchpad gives a new tracking ID to a finger that it lost for a moment, and to a finger that
  /// it only counted until a slot came free.
  mutating func update(_ touches: Touches) {
    guard touches.generation != generation else { return }
    generation = touches.generation
    let before = self
    located = 0
    for touch in touches.located where before.includes(touch) { add(touch) }
    if located < before.located { lastLift = touches.time }
    for touch in touches.located where located < size && touch.landedAt >= lastLift && !includes(touch) {
      add(touch)
    }
    count = min(located + touches.count - touches.located.count, size)
  }

  func includes(_ touch: Touch) -> Bool { (0..<located).contains { ids[$0] == touch.id } }

  /// Returns the mean of `quantity` over the tracked fingers that are located, or zero if there are none.
  func mean(_ touches: Touches, _ quantity: (Touch) -> Vector) -> Vector {
    guard located < touches.located.count else { return touches.mean(quantity) }
    var sum = Vector.zero
    for touch in touches.located where includes(touch) { sum += quantity(touch) }
    return sum * (1 / Double(max(located, 1)))
  }

  private mutating func add(_ touch: Touch) {
    ids[located] = touch.id
    located += 1
  }
}
