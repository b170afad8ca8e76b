import Gestures

/// How much of a continuous gesture's travel its action has used.
struct Progress {
  /// Repeats for one event. A finger cannot earn more; a glitch must not type a page.
  private static let repeatLimit = 16.0
  /// Millimetres that show which way a gesture goes, well above a sensor's jitter.
  private static let sureDistance = 0.5

  private let sense: Double
  private var distance = 0.0
  private var remainder = 0.0
  private var hasReached = false
  /// The firings so far, less those in reverse.
  private(set) var fired = 0

  init(isInverted: Bool) { sense = isInverted ? -1 : 1 }

  /// The millimetres since the last event, in the action's sense.
  mutating func movement(to distance: Double, _ phase: Phase) -> Double {
    if phase == .began { self = Progress(isInverted: sense < 0) }
    defer { self.distance = distance }
    return (distance - self.distance) * sense
  }

  /// With a `reach`, nothing fires until the fingers have gone that far in the way that they set off.
  mutating func firings(for event: ActionEvent, every repeatDistance: Double?, after reach: Reach?) -> Int {
    let movement = movement(to: event.distance, event.phase)
    remainder += movement
    if let reach, !hasReached {
      let covered = (event.headStart + event.distance) * (event.headStart < 0 ? -1 : 1)
      hasReached = covered >= reach.distance && (reach.moment == .reached || event.phase == .ended)
      guard hasReached else { return 0 }
    }
    guard let repeatDistance else {
      let travel = remainder + event.headStart * sense
      guard fired == 0, abs(travel) >= Self.sureDistance || event.phase == .ended && travel != 0 else {
        return 0
      }
      fired = travel < 0 ? -1 : 1
      return fired
    }
    let count = (remainder / repeatDistance).rounded(.towardZero)
    guard count.isFinite else { return 0 }
    remainder -= count * repeatDistance
    let due = Int(min(max(count, -Self.repeatLimit), Self.repeatLimit))
    fired += due
    return due
  }
}
