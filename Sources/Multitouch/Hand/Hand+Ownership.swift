import Gestures

// This file decides which contacts a gesture hides. A gesture owns its own fingers and no others. Any other contact
// goes to the desktop as soon as it cannot click by mistake.
extension Hand {
  /// Whether and how the gate shows a contact to the desktop.
  enum Visibility {
    case finger
    /// The contact is no part of any gesture, so its frames need not wait for one.
    case bystander
    /// The contact was hidden until this frame. The desktop sees it land where its movement began.
    case released(from: Vector)
    case hidden
  }

  /// Millimetres that a contact must move before its direction is trusted. That is twice what libinput allows a tap, so
  /// that the contact's lift cannot click.
  private static let sureDistance = 2.6
  /// A contact that lands within this many millimetres of a gesture's resting fingers may be a little finger that
  /// slipped.
  private static let slipReach = 25.0
  /// A gesture is handed back to the desktop if one more finger lands within `lateLanding` of its begin, and has moved
  /// along within `lateProof`. The fingers of a four-finger swipe land up to 150 ms apart.
  private static let (lateLanding, lateProof) = (Duration.milliseconds(250), Duration.milliseconds(500))
  /// Such a finger must also stay for `joiningTime`, or move `joiningDistance` millimetres, to be more than a brush.
  private static let (joiningTime, joiningDistance) = (Duration.milliseconds(60), 8.0)
  /// Millimetres that fingers may roll on after they began a gesture by accident, while they press a clickpad down.
  private static let pressRoll = 3.0

  /// Gives the fingers to the gesture that has just begun.
  package mutating func claimFingers(isMoving: Bool, ignoresRoll: Bool) {
    let hasUnlocatedFingers = counted.unlocated > 0 || layout.reporting == .onePosition
    claim = Claim(
      time: now, fingers: count(of: .finger) + counted.unlocated, hasUnlocatedFingers: hasUnlocatedFingers,
      isMoving: isMoving, ignoresRoll: ignoresRoll)
    counted.hideAll()
    stillness.lastMotion = now
    for index in tracks.indices {
      if tracks[index].role == .finger {
        tracks[index].changeRole(on: .gestureBegan)
        tracks[index].heading = tracks[index].step
        tracks[index].mark = tracks[index].reported
        tracks[index].measureFromHere()
      }
      tracks[index].mayJoin =
        tracks[index].role == .ignored && isNearGesture(tracks[index].position, within: lateReach)
    }
  }

  /// Hides the contacts that are no part of the gesture, such as a resting thumb, which the desktop would count as
  /// one more finger. Each shows again only once it moves or presses the pad, so that its lift cannot click.
  package mutating func hideOtherContacts() {
    for index in tracks.indices where !tracks[index].role.isHidden {
      tracks[index].changeRole(on: .hidden)
      tracks[index].isReleased = false
      tracks[index].measureFromHere()
    }
  }

  /// Makes the gesture's fingers land where they are if they are handed back, and not where they set off.
  package mutating func forgetClaimedTravel() {
    for index in tracks.indices where tracks[index].role == .claimed { tracks[index].measureFromHere() }
  }

  /// Ends the gesture's claim. Its fingers stay hidden from the desktop.
  package mutating func finishGesture() {
    lastGestureFingers = claim?.fingers ?? 0
    endClaim { $0.changeRole(on: .gestureEnded) }
  }

  /// Fingers that stay and come to rest after the others have lifted are free to do something new.
  mutating func freeRestingLeftovers() {
    if tracks.isEmpty { lastGestureFingers = 0 }
    guard count(of: .leftover) < lastGestureFingers, counted.unlocated == 0, layout.reporting != .onePosition,
      tracks.allSatisfy({ $0.role != .leftover || $0.isPresent && $0.isResting(at: now) })
    else { return }
    for index in tracks.indices where tracks[index].role == .leftover {
      tracks[index].changeRole(on: .outstayedGesture)
      tracks[index].measureFromHere()
    }
  }

  /// Ends the claim, and shows its fingers and any that joined them to the desktop and the recognizers.
  package mutating func handBack() {
    dropMissingFingers()
    counted.showAll()
    for index in tracks.indices where tracks[index].mayJoin && movesAlong(tracks[index]) {
      tracks[index].isReleased = tracks[index].role.isHidden
      tracks[index].rejoinHand()
    }
    endClaim {
      $0.isReleased = true
      $0.rejoinHand()
    }
  }

  /// Returns how the gate must treat a contact, or nil if the hand model's last frame did not have it.
  func visibility(ofContact id: Int) -> Visibility? {
    guard let index = tracks.firstIndex(where: { $0.contactID == id && $0.isPresent }) else { return nil }
    if tracks[index].isReleased { return .released(from: tracks[index].origin) }
    return tracks[index].role == .finger ? .finger : tracks[index].role.isHidden ? .hidden : .bystander
  }

  /// Adds a contact that the device reports for the first time. `total` is the number of fingers that it counts.
  ///
  /// Some pads count more fingers than they have slots for. When a slot becomes free, a finger that was already
  /// down may get it. `isReusedSlot` marks such a finger of a gesture, which stays hidden from the desktop.
  mutating func add(_ contact: Contact, id: Int, isReusedSlot: Bool, total: Int) {
    let place = contact.position
    var (role, mayJoin) = (ContactRole.finger, false)
    if isReusedSlot || claim?.hasUnlocatedFingers == true {
      let own: ContactRole = claim.map { $0.hasUnlocatedFingers ? .claimed : .unclassified } ?? .leftover
      role = total <= counted.otherFingers ? .unclassified : own
    } else if let claim {
      role = isGestureResting && !isNearGesture(place, within: Self.slipReach) ? .ignored : .unclassified
      mayJoin = now < claim.time + Self.lateLanding && isNearGesture(place, within: lateReach)
      note(.landedInGesture)
    } else if tracks.contains(where: { $0.role == .leftover && !$0.isResting(at: now) }),
      isNearGesture(place, within: lateReach)
    {
      role = .unclassified
    }
    tracks.append(Track(contact, id: id, role: role, at: now))
    guard mayJoin else { return }
    tracks[tracks.count - 1].mayJoin = true
    for own in tracks.indices where tracks[own].role == .claimed { tracks[own].measureFromHere() }
  }

  /// Shows the desktop the hidden fingers that press a clickpad, since libinput picks the button by the fingers on the
  /// pad.
  mutating func releaseForClick() {
    guard layout.isClickpad else { return }
    if let claim, claim.isMoving, now < claim.time + Self.lateLanding,
      tracks.allSatisfy({ $0.role == .claimed ? $0.travel.length < Self.pressRoll : $0.role != .unclassified }
      )
    {
      update.change = .handBack
      return note(.pressedAfterRoll)
    }
    let isPressedByLeftover = claim == nil && tracks.allSatisfy { $0.role == .leftover }
    for index in tracks.indices where tracks[index].role == .unclassified || isPressedByLeftover {
      tracks[index].changeRole(on: .setAside)
    }
    if isPressedByLeftover { counted.showAll() }
  }

  /// Compares the contacts that recognizers do not see with the hand.
  mutating func watchOtherContacts() {
    for index in tracks.indices where tracks[index].role == .ignored || tracks[index].role == .unclassified {
      let isUnclassified = tracks[index].role == .unclassified
      if tracks[index].landedAt < now {
        tracks[index].handTravel += meanStep(of: isUnclassified && claim == nil ? .leftover : seenRole)
      }
      let track = tracks[index]
      if let claim, now >= claim.time + Self.lateProof { tracks[index].mayJoin = false }
      if movesAlong(track) {
        followAlong(index)
      } else if isUnclassified, track.travel.length >= Self.sureDistance {
        tracks[index].changeRole(on: .setAside)
        tracks[index].isReleased = true
        tracks[index].mayJoin = false
      } else if track.handTravel.length - track.travel.length >= thresholds.certainDistance {
        tracks[index].measureFromHere()
        tracks[index].mayJoin = false
      }
    }
  }

  /// Millimetres from a gesture's fingers within which a late finger may belong to the same hand. A little finger lands
  /// further from its neighbour than the others do.
  private var lateReach: Double { 1.25 * reach }

  private func isNearGesture(_ place: Vector, within distance: Double) -> Bool {
    tracks.contains {
      ($0.role == .claimed || $0.role == .leftover) && ($0.position - place).length <= distance
    }
  }

  /// Whether a contact has gone the same way as the hand, within 45 degrees, and neither has gone twice as far as the
  /// other.
  private func movesAlong(_ track: Track) -> Bool {
    let (own, hands) = (track.travel.length, track.handTravel.length)
    return own >= Self.sureDistance && max(own, hands) <= 2 * min(own, hands)
      && track.travel.dot(track.handTravel) >= 0.5.squareRoot() * own * hands
  }

  private mutating func followAlong(_ index: Int) {
    let track = tracks[index]
    if track.mayJoin, !isPalm(track) {
      guard now >= track.landedAt + Self.joiningTime || track.travel.length >= Self.joiningDistance else {
        return
      }
      update.change = .handBack
      note(.joinedEarly)
    } else if track.role == .ignored, claim == nil, !isMissingFinger, !liesLikeThumb(track) {
      restore(index, .movesAlong)
    } else {
      tracks[index].measureFromHere()
    }
  }

  private mutating func endClaim(_ change: (inout Track) -> Void) {
    claim = nil
    stillness = StillnessTimes(creepSince: now)
    for index in tracks.indices {
      if tracks[index].role == .claimed { change(&tracks[index]) }
      tracks[index].mayJoin = false
    }
    publish()
  }
}
