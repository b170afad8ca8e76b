/// The distance that a swipe, pinch or rotation must cover to trigger its action, after it has been
/// recognized.
package struct Reach: Equatable, Sendable {
  /// Whether the gesture triggers as soon as the distance is reached, or only if it is still covered when the
  /// fingers lift.
  package enum Moment: String, CaseIterable, Sendable { case reached, lifted }

  /// The required distance in millimetres. A hand that only settles on a touchpad moves about half as far.
  package var distance = 10.0
  /// The moment at which the distance is checked.
  package var moment = Moment.reached

  package init() {}
}
