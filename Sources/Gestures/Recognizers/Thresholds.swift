/// The limits that tell a deliberate stroke from ordinary use. docs/recognition.md gives each one's margin.
package struct Thresholds: Sendable, Equatable {
  /// From the first landing to the last. Recorded three-finger swipes take up to 155 ms.
  package var landingWindow = Duration.milliseconds(250)
  /// Millimetres that a lone finger may slip before it is pointing. Recorded swipes slip up to 0.4.
  package var loneSlip = 0.5
  /// Millimetres that several fingers may slip before they are scrolling. libinput ignores the first 1.5.
  package var groupSlip = 1.2
  /// How long moving fingers wait for one more. It covers a finger that is 50 ms late, and a frame.
  package var straggler = Duration.milliseconds(60)
  /// How long a full set of fingers waits for one too many. Recorded fingers land a median 29 ms apart.
  package var padSettling = Duration.milliseconds(40)
  /// The same on a screen, where a hand lands on the move. A recorded fourth finger came 83 ms late.
  package var screenSettling = Duration.milliseconds(110)
  /// Millimetres at which that wait is cut short, so that a flick is not over before it counts.
  package var settlingDistance = 6.0
  /// Millimetres that every finger travels before a stroke is judged, as in libinput for three fingers.
  package var strokeDistance = 2.0
  /// The least travel of the slowest finger, as a share of the fastest's. A resting palm stays below it.
  package var leastShare = 0.4
  /// Degrees that a finger may stray from the hand's direction. A pinch strays by 90 or more.
  package var greatestSpread = 45.0
  /// Degrees that a stroke may lean from its course. Recorded swipes lean up to 36.
  package var greatestLean = 45.0
  /// Degrees either side of `greatestLean` in which the first millimetres of a stroke are not trusted.
  package var doubtfulLean = 10.0
  /// Millimetres at which a doubtful stroke is judged all the same. A recorded finger lagged for 4.5.
  package var certainDistance = 7.0
  /// Millimetres a second at which fingers count as scrolling when another joins them. Recorded palms that
  /// shift their weight reach about 10.
  package var joiningSpeed = 15.0
  /// Millimetres from a joining finger to its nearest neighbour on a pad: two fingers' spacing. Palms and
  /// thumbs mostly land further off.
  package var joiningReach = 40.0
  /// Millimetres that a joining finger must move along. A recorded palm kept up with a scroll for 3.
  package var joiningDistance = 4.0
  /// How long it must stay before it is judged. The fragments of a recorded sliding palm last up to 55 ms.
  package var joiningProof = Duration.milliseconds(80)
  /// How long it has for that distance: what `joiningSpeed` needs, and half as much again.
  package var joiningTime = Duration.milliseconds(400)

  package init() {}
}
