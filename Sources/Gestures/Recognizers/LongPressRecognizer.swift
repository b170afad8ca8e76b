/// The position of a long press, which its events carry.
public struct LongPress: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector

  /// Creates a long-press value, for example to test a listener.
  public init(location: Vector) { self.location = location }
}

/// Recognizes fingers that land together and rest. The gesture begins when its duration has passed, and ends
/// at the first lift.
public struct LongPressRecognizer: Recognizer {
  /// The default time for which the fingers must rest, which is the half second that UIKit uses.
  public static let defaultDuration = Duration.milliseconds(500)

  private let fingers: Int
  private let duration: Duration
  private var tracked = TrackedFingers()
  private var press = LongPress(location: .zero)

  /// Recognizes `fingers` fingers that rest for `duration`.
  public init(fingers: Int = 1, duration: Duration = defaultDuration) {
    self.fingers = fingers
    self.duration = duration
  }

  /// Begins the long press if the fingers stay where they landed for the whole duration.
  public mutating func recognize(_ touches: Touches) -> Proposal<LongPress> {
    if let proposal: Proposal<LongPress> = touches.awaitLanding(of: fingers) { return proposal }
    guard touches.areOneHand(gap: touches.thresholds.handGap) else { return .fail(.tooFarApart) }
    if touches.greatestJointTravel > touches.surface.kind.restingSlip { return .fail(.moved) }
    press.location = touches.centroid
    tracked = TrackedFingers(touches)
    let due = touches.lastLanding + duration
    return touches.time < due ? .waitUntil(due) : .update(press)
  }

  /// Reports the fingers' position until one of them lifts.
  public mutating func track(_ touches: Touches) -> Proposal<LongPress> {
    tracked.update(touches)
    guard tracked.count >= fingers else { return .finish(press) }
    let location = tracked.mean(touches) { $0.position }
    guard location != press.location else { return .wait }
    press.location = location
    return .update(press)
  }
}
