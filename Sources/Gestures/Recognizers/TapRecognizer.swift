/// The position and count of a completed tap, which its event carries.
public struct Tap: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The number of taps in a row, such as 2 for a double tap.
  public var count: Int

  /// Creates a tap value, for example to test a listener.
  public init(location: Vector, count: Int) {
    self.location = location
    self.count = count
  }
}

/// Recognizes fingers that land together and soon lift. The gesture is one-shot, and waits for taps with a
/// higher count to fail.
public struct TapRecognizer: Recognizer {
  /// The longest time from a tap's last landing to its last lift. libinput allows 180 ms for each single
  /// landing and lift.
  package static let duration = Duration.milliseconds(300)
  /// The longest time from a lift to the next tap's landing, which is what Android allows a double tap.
  package static let gap = Duration.milliseconds(300)

  private let fingers: Int
  private let count: Int
  private var completed = 0
  /// The centre of the current tap, which is set once all its fingers are down.
  private var location: Vector?
  private var expiry = Instant.zero

  /// Recognizes `count` taps in a row, each with `fingers` fingers.
  public init(fingers: Int = 1, count: Int = 1) {
    self.fingers = fingers
    self.count = count
  }

  /// Ends the gesture when the last finger of the last tap lifts.
  public mutating func recognize(_ touches: Touches) -> Proposal<Tap> {
    if touches.count == 0, touches.previousCount == 0 {
      return touches.time < expiry && !touches.isButtonDown ? .waitUntil(expiry) : .fail(.tooSlow)
    }
    if location == nil {
      if let proposal: Proposal<Tap> = touches.awaitLanding(of: fingers) { return proposal }
      guard touches.areOneHand(gap: touches.thresholds.handGap) else { return .fail(.tooFarApart) }
      location = touches.centroid
      expiry = touches.time + Self.duration
    }
    if touches.isButtonDown { return .fail(.buttonDown) }
    if touches.count > fingers { return .fail(.tooManyFingers) }
    if touches.hasContactOnRim { return .fail(.onRim) }
    if touches.greatestJointTravel > touches.surface.kind.restingSlip { return .fail(.moved) }
    guard touches.count == 0, let location else {
      return touches.time < expiry ? .waitUntil(expiry) : .fail(.tooSlow)
    }
    completed += 1
    if completed >= count { return .finish(Tap(location: location, count: completed)) }
    self.location = nil
    expiry = touches.time + Self.gap
    return .waitUntil(expiry)
  }

  /// Makes this tap wait for a tap with the same fingers and a higher count, as a single tap waits for a
  /// double tap.
  public func relation(to other: any Recognizer) -> Relation.Kind? {
    guard let other = other as? TapRecognizer, other.fingers == fingers, other.count > count else {
      return nil
    }
    return .waitsFor
  }
}
