import Gestures

/// Tracks how much of a continuous gesture's travel its action has already used.
struct Progress {
  /// The maximum number of repeats for one event. A real finger cannot cause more, and a sensor glitch must
  /// not type a page of text.
  private static let repeatLimit = 16.0
  /// The millimetres of travel that establish a gesture's direction. This is well above a sensor's jitter.
  private static let sureDistance = 0.5

  private let sense: Double
  private var distance = 0.0
  private var remainder = 0.0
  private var hasReached = false
  /// The number of firings so far, minus the firings in reverse.
  private(set) var fired = 0

  init(isInverted: Bool) { sense = isInverted ? -1 : 1 }

  /// Returns the millimetres moved since the last event, negated if the binding is inverted.
  mutating func movement(to distance: Double, _ phase: Phase) -> Double {
    if phase == .began { self = Progress(isInverted: sense < 0) }
    defer { self.distance = distance }
    return (distance - self.distance) * sense
  }

  /// Returns how many times the action fires for an event. With a `reach`, nothing fires until the fingers
  /// have moved that far in their initial direction.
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
