import Gestures

/// The times by which the hand model tells intended movement from the creep and roll of resting fingers.
struct StillnessTimes {
  /// When the present period for measuring creep began.
  var creepSince = Instant.zero
  /// When a gesture's fingers last moved on purpose.
  var lastMotion = Instant.zero
  /// When the fingers' movement since `lastMotion` will be passed to the gesture, if they have not lifted by then.
  var due: Instant?
}

// This file keeps unintended movement from the recognizers: the slow creep of a resting hand, and the roll of lifting
// fingers.
extension Hand {
  /// A hand that moves fewer than `creepDistance` millimetres in `creepTime` seconds only creeps. A fine adjustment
  /// goes at 2 mm a second.
  private static let creepDistance = 1.0
  private static let creepTime = 1.0
  /// Millimetres that a gesture's fingers must move before the gesture hears of it. Resting fingers in recordings
  /// jitter by about 0.1 mm.
  private static let tremor = 0.2
  /// A gesture's fingers have stopped if they have not moved by `tremor` for this many seconds.
  private static let pause = 0.06
  /// Recorded fingers that had stopped roll as they lift, 95% of them for less than 2.2 mm and 74 ms.
  private static let rollDistance = 2.2
  private static let rollTime = Duration.milliseconds(80)
  /// Fingers that move this many millimetres within `rollTime` are under way again, and not just trembling.
  private static let resumingDistance = 0.5

  /// Whether a gesture's fingers have rested for so long that a finger which lands now is no part of their hand. The
  /// time is libinput's 180 ms for a hold gesture.
  var isGestureResting: Bool { now.seconds(since: stillness.lastMotion) >= 0.18 }

  mutating func forgetCreep() {
    guard now.seconds(since: stillness.creepSince) >= Self.creepTime else { return }
    stillness.creepSince = now
    let isCreeping = tracks.allSatisfy {
      $0.role != .finger || ($0.reported - $0.mark).length < Self.creepDistance
    }
    for index in tracks.indices where tracks[index].role == .finger {
      if isCreeping { tracks[index].reported = tracks[index].mark }
      tracks[index].mark = tracks[index].reported
    }
  }

  /// Lets the gesture see its fingers' movement, and returns whether there was any. After a stop or a reversal the
  /// movement is kept back for a moment, in case the fingers are only rolling as they lift.
  mutating func followClaimedFingers(mayBeLifting: Bool) -> Bool {
    var (distance, onward, count) = (0.0, 0.0, 0.0)
    for track in tracks where track.role == .claimed {
      let movement = track.reported - track.mark
      distance += movement.length
      onward += movement.dot(track.heading)
      count += 1
    }
    distance /= max(count, 1)
    guard distance >= Self.tremor, !mayBeLifting else {
      stillness.due = nil
      return false
    }
    let isDoubtful =
      claim?.ignoresRoll == true
      && (stillness.due != nil || onward < 0 || now.seconds(since: stillness.lastMotion) > Self.pause)
    if isDoubtful, distance < Self.rollDistance {
      let due = stillness.due ?? now + Self.rollTime
      stillness.due = due
      guard now >= due else { return false }
    }
    stillness.due = nil
    if !isDoubtful || distance >= Self.resumingDistance { stillness.lastMotion = now }
    for index in tracks.indices where tracks[index].role == .claimed {
      tracks[index].heading = tracks[index].reported - tracks[index].mark
      tracks[index].mark = tracks[index].reported
    }
    return true
  }
}
