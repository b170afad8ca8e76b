import Gestures

/// How far a released contact may move in one frame on its way to its true position.
///
/// libinput discards a "touch jump": over 20 mm in 12 ms, or 7 mm in 12 ms more than the frame before.
struct CatchUp {
  /// Millimetres by which each step may outgrow the last. It clears libinput's 1.5 mm dead zone at once.
  private static let growth = 2.0
  /// The same for devices with short frames, in millimetres a second: half of libinput's limit.
  private static let growthRate = 300.0
  /// Millimetres a second, below libinput's 1,667.
  private static let topSpeed = 1400.0
  /// How long to wait for a hardware frame to carry the first step. Most pads report within 15 ms.
  private static let firstTimeout = Duration.milliseconds(20)
  /// The same for later steps, which are in no hurry. Recorded PS/2 pads pause for 21 ms.
  private static let laterTimeout = Duration.milliseconds(30)
  /// The time between steps once the fingers have lifted, and the device has fallen silent: a usual pad's frame.
  private static let liftTimeout = Duration.milliseconds(8)

  private let unit: Vector
  private let isLimited: Bool
  private var steps = 0.0
  private var reach = 0.0
  /// Whether a lift waits for its contact to arrive.
  var isLiftWaiting = false

  /// Touchscreens have no jump filter, and catch up at once.
  init(_ geometry: Geometry) {
    unit = geometry.unit
    isLimited = geometry.surface.kind == .touchpad
  }

  var timeout: Duration {
    isLiftWaiting ? Self.liftTimeout : steps == 0 ? Self.firstTimeout : Self.laterTimeout
  }

  /// Sets the reach of a frame that comes `seconds` after the one before.
  mutating func beginStep(after seconds: Double, with transitions: Transitions) {
    steps += 1
    // libinput does not remember a step that follows a pause, so the second is judged as if it were the first.
    reach =
      isLimited
      ? min(max(steps - 1, 1) * min(Self.growth, Self.growthRate * seconds), Self.topSpeed * seconds)
      : .infinity
    // However short the frame, the step at a lift must outgo libinput's 1.3 mm for a tap. A jump is the lesser evil.
    if transitions.hasLift, !isLiftWaiting { reach = max(reach, Self.growth) }
    // libinput ignores motion in the frame of a landing. Later, what is left would count as a scroll.
    if transitions.hasLanding, !transitions.hasLift { reach = .infinity }
  }

  func step(from start: RawPosition, towards goal: RawPosition) -> RawPosition {
    let offset = SIMD2<Double>(goal) - SIMD2<Double>(start)
    let distance = Vector(x: offset.x * unit.x, y: offset.y * unit.y).length
    guard distance > max(reach, 0) else { return goal }
    // Rounding away from the start guarantees progress on a coarse axis.
    let step = (offset * (max(reach, 0) / distance)).rounded(.awayFromZero)
    return RawPosition(SIMD2<Double>(start) + step)
  }
}
