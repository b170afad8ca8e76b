/// The limits that tell a deliberate gesture from ordinary pointing, scrolling and resting. A stroke is the
/// start of a drag or swipe. docs/recognition.md gives the narrowest margins.
package struct Thresholds: Sendable, Equatable {
  /// The longest time from the first finger's landing to the last finger's. Recorded three-finger swipes take
  /// up to 155 ms.
  package var landingWindow = Duration.milliseconds(250)
  /// The millimetres that a single finger may slip before it counts as pointing. In recorded swipes the first
  /// finger slips up to 0.4 mm.
  package var loneSlip = 0.5
  /// The millimetres that several fingers may slip before they count as scrolling. This is just below the 0.9
  /// mm that the desktop may see of undecided fingers, so that a slow scroll is never held back.
  package var groupSlip = 0.85
  /// The millimetres that a finger may slide as it lands, and still be part of a hand at rest. On a
  /// touchscreen, real fingers slide up to 1 mm.
  package var landingSlip = 1.2
  /// The widest gap in millimetres between neighbouring fingers of one hand on a touchpad. Fingers further
  /// apart belong to two hands.
  package var handGap = 55.0
  /// The widest gap in millimetres between the fingers of a pinch or a rotation, in which the thumb is
  /// stretched away from the other fingers.
  package var thumbGap = 100.0
  /// The time that a moving hand takes to put all its fingers down. On a precision touchpad, a drag's third
  /// finger lands up to four frames of 11 ms after the first.
  package var landingTime = Duration.milliseconds(44)
  /// The time for which moving fingers wait for one more finger. It equals `landingTime` unless the config
  /// sets `scroll_delay`.
  package var straggler = Duration.milliseconds(44)
  /// The time between two frames of a slow device, at 60 Hz.
  package var longestFrame = Duration.milliseconds(17)
  /// The time for which a stroke on a touchpad waits after its last finger has landed, in case one finger too
  /// many follows. Recorded fingers land a median 29 ms apart.
  package var padSettling = Duration.milliseconds(40)
  /// The time for which a stroke on a touchscreen waits for one finger too many. It is longer than on a
  /// touchpad, because a hand lands on a screen while moving. A recorded fourth finger came 83 ms late.
  package var screenSettling = Duration.milliseconds(110)
  /// The millimetres of movement that end the wait for one finger too many, so that a flick is recognized
  /// before it is over.
  package var settlingDistance = 6.0
  /// The millimetres that every finger must move before a stroke's direction is judged, as in libinput for
  /// three fingers.
  package var strokeDistance = 2.0
  /// The least distance that the slowest finger must move, as a share of the fastest finger's distance. A
  /// resting palm stays below this share.
  package var leastShare = 0.4
  /// The greatest angle in degrees between one finger's direction and the whole hand's. In a pinch it is 90
  /// degrees or more.
  package var greatestSpread = 45.0
  /// The greatest angle in degrees between a stroke and its required direction. Recorded swipes are up to 36
  /// degrees off.
  package var greatestLean = 45.0
  /// A stroke whose angle is within this many degrees of `greatestLean` is doubtful, and is not judged by its
  /// first millimetres.
  package var doubtfulLean = 10.0
  /// The millimetres after which a doubtful stroke is judged all the same. A recorded finger lagged behind
  /// for 4.5 mm.
  package var certainDistance = 7.0
  /// The millimetres for which three or more fingers may start in the wrong direction. A hand that slips 2.5
  /// mm sideways has corrected its direction by then.
  package var falseStart = 3.5
  /// The millimetres of a `falseStart` that may be at right angles to the required direction. A sideways
  /// swipe is held back from the desktop for this distance, and libinput begins a swipe after about as much.
  package var sidewaysStart = 2.6
  /// The millimetres that one finger may fall behind the rest of its hand. A pivoting hand leaves one finger
  /// behind for 6 to 8 mm, and that finger then follows more slowly.
  package var greatestLag = 12.0
  /// The share of the fastest finger's speed at which a finger that fell behind counts as following.
  package var leastPace = 0.5
  /// The greatest distance in millimetres from a finger that lands late to its nearest neighbour on a
  /// touchpad. That is twice the spacing of fingers. Palms and thumbs mostly land further off.
  package var joiningReach = 40.0
  /// The millimetres that a finger which lands late must move along with the others. A recorded palm kept up
  /// with a scroll for 3 mm.
  package var joiningDistance = 3.5
  /// The time for which a finger that lands late must stay down before the stroke is judged. The fragments of
  /// a recorded sliding palm last up to 55 ms.
  package var joiningProof = Duration.milliseconds(80)
  /// The time for which a finger that lands late may lag behind the others. `joiningDistance` takes this long
  /// at 9 mm a second.
  package var joiningTime = Duration.milliseconds(400)
  /// Whether the arbiter's owner reopens a failed drag or swipe when its last finger lands. The gesture can
  /// then fail early, as soon as too few fingers move like something else.
  package var reopensStrokes = false
  /// Whether a drag of three or more fingers fails as soon as exactly two are down, so that scrolling is
  /// never delayed. This is meant for use with `reopensStrokes`.
  package var yieldsToScrolls = false
  /// Whether a drag of three or more fingers is cancelled if it soon turns across its axis.
  package var yieldsToSwipes = false

  package init() {}
}
