/// How far a swipe, pinch or rotation must go to count, once it has been told from other gestures.
package struct Reach: Equatable, Sendable {
  package enum Moment: String, CaseIterable, Sendable { case reached, lifted }

  /// Millimetres. A hand that only settles on a pad moves about half as far.
  package var distance = 10.0
  /// When the fingers must be that far along.
  package var moment = Moment.reached

  package init() {}
}
