/// The fingers that began a continuous gesture. No other finger can steer it or keep it going.
struct TrackedFingers: Sendable {
  private var ids = SIMD16<Int>()
  /// How many of `ids` are in use.
  private var located = 0
  /// How many fingers are in the grip, located or not.
  private(set) var count = 0
  private var size = 0
  private var generation = 0
  /// When the grip last lost a finger.
  private var lastLift = Instant(microseconds: .min)

  init() {}

  /// Takes every finger that is down.
  init(_ touches: Touches) {
    generation = touches.generation
    size = touches.count
    count = size
    for touch in touches.located { add(touch) }
  }

  /// Follows lifts. A finger that lands with or after one takes its place, since a pad gives a new id to a
  /// finger that it lost for a moment, and to one that it only counted until a slot came free.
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

  /// The mean of `quantity` over the grip's located fingers; zero if there are none.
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
