import Gestures

// A gesture owns its own fingers and no others. Any other contact is the desktop's, once it cannot click by mistake.
extension Hand {
  /// What the desktop may have of a contact.
  enum Standing {
    case finger
    /// It is no part of any gesture, so it need not wait for one.
    case bystander
    /// It was hidden until this frame, and lands where it set off.
    case released(from: Vector)
    case hidden
  }

  /// Millimetres that show where a contact is going: twice what libinput allows a tap, so that its lift cannot click.
  private static let sureDistance = 2.6
  /// Millimetres from a gesture's resting fingers within which a contact may be a little finger that slipped.
  private static let slipReach = 25.0
  /// How long after a gesture's begin a finger may land, and by when it must have moved along, to have it handed back.
  /// Fingers of a four-finger swipe land up to 150 ms late.
  private static let (lateLanding, lateProof) = (Duration.milliseconds(250), Duration.milliseconds(500))
  /// It must also stay this long, or go so many millimetres, to be more than a brush.
  private static let (joiningTime, joiningDistance) = (Duration.milliseconds(60), 8.0)
  /// Millimetres that fingers may roll on after they began a gesture by accident, while they press a clickpad down.
  private static let pressRoll = 3.0

  /// Gives the fingers to the gesture that has just begun.
  package mutating func claimFingers(isMoving: Bool) {
    let isBlind = counted.unlocated > 0 || layout.reporting == .onePosition
    claim = Claim(
      time: now, fingers: count(of: .finger) + counted.unlocated, isBlind: isBlind, isMoving: isMoving)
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

  /// Ends the claim. Its fingers stay hidden.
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

  /// Nil for a contact that the last frame did not have.
  func standing(ofContact id: Int) -> Standing? {
    guard let index = tracks.firstIndex(where: { $0.contactID == id && $0.isPresent }) else { return nil }
    if tracks[index].isReleased { return .released(from: tracks[index].origin) }
    return tracks[index].role == .finger ? .finger : tracks[index].role.isHidden ? .hidden : .bystander
  }

  /// Adds a contact that has just landed. `total` is the number of fingers that the device counts.
  ///
  /// A pad may give a freed slot to a finger that it had only counted. With `isReusedSlot`, the contact is such a
  /// finger of a gesture. It is not new, and stays hidden.
  mutating func add(_ contact: Contact, id: Int, isReusedSlot: Bool, total: Int) {
    let place = contact.position
    var (role, mayJoin) = (ContactRole.finger, false)
    if isReusedSlot || claim?.isBlind == true {
      let own: ContactRole = claim.map { $0.isBlind ? .claimed : .unclassified } ?? .leftover
      role = total <= counted.strangers ? .unclassified : own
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

  /// A clickpad's button means nothing without the finger that presses it.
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

  /// A little finger lands further from its neighbour than the others do.
  private var lateReach: Double { 1.25 * reach }

  private func isNearGesture(_ place: Vector, within distance: Double) -> Bool {
    tracks.contains {
      ($0.role == .claimed || $0.role == .leftover) && ($0.position - place).length <= distance
    }
  }

  /// Whether it has gone the hand's way, within 45 degrees, and neither has gone twice as far as the other.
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
    stillness = Stillness(creepSince: now)
    for index in tracks.indices {
      if tracks[index].role == .claimed { change(&tracks[index]) }
      tracks[index].mayJoin = false
    }
    publish()
  }
}
