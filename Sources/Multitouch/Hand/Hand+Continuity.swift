import Gestures

// Keeps a finger's identity and path whole, where the device loses it, merges it with its neighbour or lets it jump.
extension Hand {
  /// How long a finger of an undecided touch may be missing before it counts as lifted: two frames at 60 Hz. The
  /// desktop sees a real lift this much later.
  private static let dropout = Duration.milliseconds(40)
  /// How long a finger may be missing if it merged with its neighbour, or belongs to a gesture: twice libinput's debounce.
  private static let absence = Duration.milliseconds(200)
  /// A new contact is a missing finger if it lands within this many millimetres of where that finger should be. The
  /// distance is less than a finger's width.
  private static let returnReach = 12.0
  /// A finger that vanishes within this many millimetres of the edge has slid off the surface. Sensors lose a finger
  /// when about half of its tip is over the edge.
  private static let rim = 3.0
  /// A finger that slid off counts as lifted if the hand has carried it this many millimetres back inside the edge, and
  /// it has not shown again.
  private static let rimDepth = 5.0
  /// The longest stay of a finger that only brushed the surface. Recorded fragments of a palm last up to 55 ms.
  private static let brush = Duration.milliseconds(100)
  /// libinput's limits for a touch jump: `jump` millimetres in one frame, or `jolt` millimetres more than in the frame
  /// before.
  private static let (jump, jolt) = (20.0, 7.0)
  /// In seconds, the length of frame for which those limits hold, and the longest frame in which libinput looks for a
  /// jump.
  private static let (usualFrame, longestFrame) = (0.012, 0.03)
  /// The lower limit for `jolt`, in millimetres, in a frame in which two fingers merge into one contact or part again.
  /// That contact moves by half the fingers' distance, which is 5 mm or more.
  private static let mergingJolt = 2.5

  /// Moves each track to its contact. Returns whether the frame has the same contacts as the last.
  mutating func follow(_ frame: Frame, after seconds: Double) -> Bool {
    var (found, present, sharpest) = (0, 0, 0.0)
    for index in tracks.indices {
      guard tracks[index].isPresent else { continue }
      present += 1
      guard let contact = frame.contacts.first(where: { $0.id == tracks[index].contactID }) else {
        tracks[index].presence = .vanished
        continue
      }
      found += 1
      tracks[index].sensed = contact.position
      tracks[index].sizeAndPressure = tracks[index].sizeAndPressure.replacing(
        with: contact.sizeAndPressure, where: contact.sizeAndPressure .> tracks[index].sizeAndPressure)
      let jolt = contact.position - tracks[index].position - tracks[index].step
      sharpest = max(sharpest, jolt.dot(jolt))
    }
    let isSameSet = found == present && found == frame.contacts.count
    // When a pad has more fingers than slots, a leap means that the slot went to another finger. The arbiter allows for
    // that.
    if sharpest > Self.mergingJolt * Self.mergingJolt, frame.unlocatedFingers == 0, counted.unlocated == 0 {
      discardJumps(after: seconds, mayMerge: found < tracks.count && !isSameSet)
    }
    for index in tracks.indices where tracks[index].isPresent {
      tracks[index].step = tracks[index].sensed - tracks[index].position
      tracks[index].takeStep(at: now)
    }
    if found < tracks.count { carryMissingFingers() }
    return isSameSet
  }

  /// Decides for each contact that vanished in this frame whether it lifted, or may return.
  mutating func judgeVanished(canReturn: Bool, isAwaited: Bool) {
    for index in tracks.indices.reversed() where tracks[index].presence == .vanished {
      let track = tracks[index]
      let peers = tracks.count { $0.role == track.role && $0.isPresent }
      let isOwned = track.role == .claimed || track.role == .leftover
      let mayReturn =
        isOwned ? peers > 0 : track.role == .finger && mayBeDropout(index, peers: peers, isAwaited: isAwaited)
      guard canReturn, mayReturn, layout.reporting != .onePosition, claim?.hasUnlocatedFingers != true else {
        remove(index)
        continue
      }
      let isOffEdge = isOwned && surface.depth(of: track.position) < Self.rim
      tracks[index].presence = isOffEdge ? .offEdge : .lost
      if !isOffEdge { returnDue = returnDue ?? now + (isOwned ? Self.absence : Self.dropout) }
    }
    let isLifting = tracks.contains { track in
      let missing = tracks.count { $0.role == track.role && !$0.isPresent }
      return missing > 0
        && (update.hasLift || (track.role == .finger ? missing > 1 : missing == count(of: track.role)))
    }
    if isLifting { dropMissingFingers() }
  }

  /// Whether a finger that vanished may only have been lost by the device. A lift from fewer than three fingers is a
  /// tap or the end of a scroll, and must not wait, unless it comes while a hand may still be landing.
  private func mayBeDropout(_ index: Int, peers: Int, isAwaited: Bool) -> Bool {
    guard peers < 2 else { return (isAwaited || !isBrush(index)) && liesLikeOneHand }
    return isAwaited && surface.kind == .touchpad && layout.locatedFingers >= 3
      && tracks.allSatisfy { $0.role != .finger || now < $0.landedAt + thresholds.landingTime }
  }

  /// Gives a new contact to the missing finger that should be where it is, if there is one.
  mutating func rejoin(_ contact: Contact) -> Bool {
    var nearest: (index: Int, distance: Double)?
    for index in tracks.indices where !tracks[index].isPresent {
      let distance = (surface.nearest(to: tracks[index].position) - contact.position).length
      if distance <= nearest?.distance ?? Self.returnReach { nearest = (index, distance) }
    }
    guard let index = nearest?.index else { return false }
    tracks[index].presence = .present
    tracks[index].hasDroppedOut = true
    tracks[index].contactID = contact.id
    tracks[index].position = contact.position
    if tracks.allSatisfy({ $0.isPresent || $0.presence == .offEdge }) { returnDue = nil }
    note(.returned)
    return true
  }

  mutating func dropMissingFingers() {
    returnDue = nil
    for index in tracks.indices.reversed() where !tracks[index].isPresent { remove(index) }
  }

  private mutating func remove(_ index: Int) {
    if tracks[index].role == .finger, isBrush(index) {
      update.change = .regrouped
    } else if tracks[index].role == seenRole {
      update.hasLift = true
    }
    tracks.remove(at: index)
  }

  /// Whether a finger came and went beside a whole hand that stays.
  private func isBrush(_ index: Int) -> Bool {
    index == tracks.count - 1 && now < tracks[index].landedAt + Self.brush
      && tracks.count { $0.role == .finger && $0.isPresent } >= 3
  }

  private mutating func carryMissingFingers() {
    for index in tracks.indices where !tracks[index].isPresent {
      tracks[index].step = meanStep(of: tracks[index].role)
      tracks[index].takeStep(at: now)
    }
    let isOverdue = tracks.contains {
      $0.presence == .offEdge && surface.depth(of: $0.position) > Self.rimDepth
    }
    if isOverdue { returnDue = now }
  }

  /// Moves a contact that jumped to its new place without telling the recognizers, who see it keep its pace.
  private mutating func discardJumps(after seconds: Double, mayMerge: Bool) {
    let limit = mayMerge ? Self.mergingJolt : Self.jolt
    let scale = min(max(seconds, Self.usualFrame), Self.longestFrame) / Self.usualFrame
    func step(of track: Track) -> Vector? { track.isPresent ? track.sensed - track.position : nil }
    for index in tracks.indices {
      let track = tracks[index]
      guard let leap = step(of: track), (leap - track.step).length > limit else { continue }
      var (pace, peers, isShared) = (Vector.zero, 0.0, false)
      for peer in tracks where peer.id != track.id && peer.role == track.role {
        guard let own = step(of: peer) else { continue }
        pace += own
        peers += 1
        isShared = isShared || (own - leap).length <= limit
      }
      // A lone contact has no other finger to be compared with, so its leap is a jump only if it is too fast for any
      // finger.
      let isAlone = peers == 0 && !mayMerge
      guard isAlone ? surface.kind == .touchpad && leap.length > Self.jump * scale : !isShared else {
        continue
      }
      let shift = leap - (peers == 0 ? track.step : pace * (1 / peers))
      tracks[index].position += shift
      tracks[index].origin = track.position + leap
      tracks[index].handTravel = .zero
      update.hasJump = true
      if mayMerge { noteMerge(of: track, shifted: shift) } else { note(.jumped) }
    }
  }

  /// Marks a finger as merged, and not lifted, if it vanished while its neighbour's contact leapt towards it.
  private mutating func noteMerge(of neighbour: Track, shifted shift: Vector) {
    guard neighbour.role == seenRole, claim?.hasUnlocatedFingers != true,
      claim != nil || count(of: .finger) >= 3 && liesLikeOneHand,
      let index = tracks.firstIndex(where: {
        $0.presence == .vanished && $0.role == neighbour.role
          && (neighbour.position + shift * 2 - $0.position).length < shift.length
      })
    else { return }
    tracks[index].presence = .merged
    if claim == nil { returnDue = now + Self.absence }
  }
}

extension Surface {
  /// Returns the point on the surface that is nearest to `point`.
  func nearest(to point: Vector) -> Vector {
    Vector(x: min(max(point.x, 0), width), y: min(max(point.y, 0), height))
  }
}
