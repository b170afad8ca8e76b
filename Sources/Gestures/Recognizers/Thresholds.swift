/// The limits that tell a deliberate stroke from ordinary use. docs/recognition.md gives the narrowest margins.
package struct Thresholds: Sendable, Equatable {
  /// From the first landing to the last. Recorded three-finger swipes take up to 155 ms.
  package var landingWindow = Duration.milliseconds(250)
  /// Millimetres that a lone finger may slip before it is pointing. Recorded swipes slip up to 0.4.
  package var loneSlip = 0.5
  /// Millimetres that several fingers may slip before they are scrolling. It is just inside the 0.9 that the
  /// desktop may see of undecided fingers, so that a slow scroll is never held back.
  package var groupSlip = 0.85
  /// Millimetres that a finger may slide as it lands, and still be part of a hand at rest. On a screen, real fingers
  /// slide up to 1.
  package var landingSlip = 1.2
  /// Millimetres between neighbouring fingers of one hand on a pad, beyond which they belong to two hands.
  package var handGap = 55.0
  /// The same for a pinch or a rotation, where the thumb is stretched away from the fingers.
  package var thumbGap = 100.0
  /// How long a hand takes to land on the move. On a precision touchpad a drag's third finger lands up to four
  /// frames of 11 ms after its first.
  package var landingTime = Duration.milliseconds(44)
  /// How long moving fingers wait for one more: `landingTime`, unless the config's `scroll_delay` changes it.
  package var straggler = Duration.milliseconds(44)
  /// The time between two frames of a slow device, at 60 Hz.
  package var longestFrame = Duration.milliseconds(17)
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
  /// Millimetres for which a whole hand may set off the wrong way. One that slips 2.5 sideways is back on course by then.
  package var falseStart = 3.5
  /// Millimetres of that which may lie across the course. A sideways swipe is held back for so long, and libinput begins
  /// one after about as much.
  package var sidewaysStart = 2.6
  /// Millimetres that one finger of a hand may fall behind. A pivoting hand leaves one for 6 to 8, and it then
  /// follows more slowly.
  package var greatestLag = 12.0
  /// The share of the fastest finger's speed at which one that fell behind counts as following.
  package var leastPace = 0.5
  /// Millimetres from a joining finger to its nearest neighbour on a pad: two fingers' spacing. Palms and
  /// thumbs mostly land further off.
  package var joiningReach = 40.0
  /// Millimetres that a joining finger must move along. A recorded palm kept up with a scroll for 3.
  package var joiningDistance = 3.5
  /// How long it must stay before it is judged. The fragments of a recorded sliding palm last up to 55 ms.
  package var joiningProof = Duration.milliseconds(80)
  /// How long it may stay behind the others: what that distance takes at 9 mm a second.
  package var joiningTime = Duration.milliseconds(400)
  /// Whether the caller reopens a failed stroke when its last finger lands. The stroke can then give up on too few
  /// fingers as soon as they look like something else.
  package var reopensStrokes = false
  /// Whether two fingers end a drag's wait for a third at once, for such a caller.
  package var yieldsToScrolls = false
  /// Whether a drag of a whole hand is cancelled if it soon turns across its axis.
  package var yieldsToSwipes = false

  package init() {}
}
