import Gestures

/// What a hand at rest has done that is not believed yet.
struct Stillness {
  /// When the present measure of creep began.
  var creepSince = Instant.zero
  /// When a gesture's fingers last moved on purpose.
  var lastMotion = Instant.zero
  /// When their movement since then will be believed, if they are still down.
  var due: Instant?
}

// Keeps from the recognizers the movement that nobody means: a resting hand's creep, and the roll of lifting fingers.
extension Hand {
  /// Millimetres in `creepTime` below which a hand only creeps. Fine adjustment goes at 2 mm a second.
  private static let creepDistance = 1.0
  private static let creepTime = 1.0
  /// Millimetres that a gesture's fingers move before it counts. Resting fingers in recordings jitter by about 0.1.
  private static let tremor = 0.2
  /// Seconds without such a movement after which they have stopped.
  private static let pause = 0.06
  /// Recorded fingers that had stopped roll as they lift, 95% of them for less than 2.2 mm and 74 ms.
  private static let rollDistance = 2.2
  private static let rollTime = Duration.milliseconds(80)
  /// Millimetres in that time from which the fingers are under way again, and not just trembling.
  private static let resumingDistance = 0.5

  /// Whether a gesture's fingers have rested long enough for another finger to be on business of its own: as long as
  /// libinput takes to call it a hold.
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

  /// Moves the claimed fingers' marks up to them, and returns whether it did. After a stop or a reversal it waits, in
  /// case they are only lifting.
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
      stillness.due != nil || onward < 0 || now.seconds(since: stillness.lastMotion) > Self.pause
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
