import Gestures

// This file tells fingers from resting thumbs, from palms, and from the false contacts that some screens report. No
// decision is final: each landing sorts the contacts anew, and a contact that moves with the fingers rejoins them.
// Nothing here applies to a device that locates fewer than three fingers.
extension Hand {
  /// Fingers that land within this time count as landing together. libinput uses the same time to tell a thumb.
  private static let oneLanding = Duration.milliseconds(100)
  /// A contact on a screen is taken for a false one if it has stood still for this long before the fingers land.
  /// Fingers that are put down one by one take up to 1.2 s.
  private static let ghostAge = Duration.milliseconds(1500)
  /// The width in millimetres of the strip along the edge in which thumbs and palms rest. It is libinput's 15% of a pad
  /// that is 80 mm high.
  private static let strip = 12.0
  /// A contact that lies this many millimetres below every finger is a thumb, as in libinput.
  private static let thumbDrop = 25.0
  /// A contact in the edge strip that stays behind is a thumb if it lies this many millimetres below every finger. One
  /// recorded hand has a real finger 19 mm below the next.
  private static let stripDrop = 20.0
  /// Millimetres that the fingers must move before a thumb that stays behind is set aside, as in libinput for two
  /// fingers.
  private static let thumbLag = 4.0
  /// Millimetres that fingers which landed together must move before a contact that was already resting is set aside.
  /// That is just past the start of a scroll.
  private static let restingLag = 2.5
  /// The longest time between the landings of fingers that land together. Fingers that are put down one by one land 150
  /// ms or more apart.
  private static let landingGap = Duration.milliseconds(140)
  /// A contact stays behind if its travel is less than this share of the travel of the fastest finger.
  private static let stayingShare = 0.2
  /// How many times a finger's size or pressure a palm has. Recorded fingers of one hand differ by up to 1.7 times.
  private static let palmRatio: Float = 3

  /// The most millimetres between neighbouring fingers of one hand. On a screen, recorded hands spread to 58 mm.
  var reach: Double { surface.kind == .touchpad ? thresholds.joiningReach : 80 }

  /// Whether each finger has another one within `reach`. The several contacts that a palm makes seldom lie so.
  var liesLikeOneHand: Bool {
    tracks.allSatisfy { track in
      track.role != .finger
        || tracks.contains { $0.role == .finger && $0.id != track.id && $0.distance(to: track) <= reach }
    }
  }

  private var locatesHand: Bool { layout.locatedFingers >= 3 && counted.unlocated == 0 }

  /// After a landing, keeps as fingers the contacts that have just landed and those that lie with them.
  mutating func sortRestingContacts() {
    guard locatesHand else { return }
    let hasSlidingPalm = tracks.contains {
      $0.role == .palm && $0.restSince > $0.landedAt && !$0.isResting(at: now)
    }
    update.change = hasSlidingPalm ? .besideSlidingPalm : .regrouped
    guard update.change != .besideSlidingPalm else { return }
    var members = SlotSet()
    var others = SlotSet()
    // Fingers that stayed down after a gesture count again once as many fingers are down as that gesture had.
    let isWholeAgain =
      count(of: .finger) + count(of: .unclassified) == lastGestureFingers && lastGestureFingers >= 3
    for (index, track) in tracks.enumerated()
    where track.role == .finger || track.role == .ignored || track.role == .unclassified && isWholeAgain {
      let isSure = track.role == .finger && (!isOld(track) || !track.isResting(at: now))
      if isSure { members[index] = true } else { others[index] = true }
    }
    let total = members.count + others.count
    while let index = others.first(where: { objection(to: tracks[$0], among: members, of: total) == nil }) {
      (members[index], others[index]) = (true, false)
    }
    for index in members where tracks[index].role != .finger { restore(index, .liesWithHand) }
    for index in others where tracks[index].role == .finger {
      guard let reason = objection(to: tracks[index], among: members, of: total) else { continue }
      setAside(index, on: .setAside, reason)
    }
  }

  /// Revises which contacts are fingers, by their size and movement between landings.
  mutating func reviewRestingContacts() {
    guard tracks.count >= 3, locatesHand, update.change != .besideSlidingPalm else { return }
    if tracks.contains(where: { $0.sizeAndPressure.max() >= 1 }) { weighContacts() }
    // Travel is measured from the last change of fingers, so a frame with such a change has none to compare.
    if update.change == .none, !update.hasLift, count(of: .finger) >= 3 { setAsideThoseLeftBehind() }
  }

  mutating func restore(_ index: Int, _ reason: ContactNote) {
    tracks[index].rejoinHand()
    if update.change == .none { update.change = .regrouped }
    note(reason)
  }

  /// Whether a contact is as large or heavy as a palm. Devices measure in units of their own, so the contact must also
  /// be several times larger or heavier than two others.
  func isPalm(_ track: Track) -> Bool {
    (0..<2).contains { axis in
      track.sizeAndPressure[axis] >= 1
        && tracks.count {
          $0.sizeAndPressure[axis] > 0
            && $0.sizeAndPressure[axis] * Self.palmRatio <= track.sizeAndPressure[axis]
        } >= 2
    }
  }

  /// Whether a contact lies so far below every finger that it is a thumb, even if it is dragged along.
  func liesLikeThumb(_ track: Track) -> Bool {
    let least = surface.depth(of: track.origin) < Self.strip ? Self.stripDrop : Self.thumbDrop
    return surface.kind == .touchpad
      && tracks.allSatisfy { $0.role != .finger || drop(of: track.position, below: $0.position) >= least }
  }

  /// Whether a contact landed too long ago to have landed with one that lands now.
  private func isOld(_ track: Track) -> Bool { now >= track.landedAt + thresholds.landingWindow }

  /// Returns why a contact is no part of the hand that `members` make, or nil if it is part of it.
  private func objection(to track: Track, among members: SlotSet, of total: Int) -> ContactNote? {
    if members.count(where: { !isOld(tracks[$0]) }) >= 3 { return .restedFirst }
    guard members.contains(where: { tracks[$0].distance(to: track) <= reach }) else { return .restsApart }
    if surface.kind == .touchscreen {
      if members.allSatisfy({ tracks[$0].landedAt >= track.restSince + Self.ghostAge }) { return .stuck }
    } else if members.allSatisfy({ drop(of: track.position, below: tracks[$0].position) >= Self.thumbDrop }) {
      return .restsApart
    }
    // A contact at the edge counts as a finger only if it is one of three that are put down one by one.
    let isOneByOne = total == 3 && members.count(where: { now < tracks[$0].landedAt + Self.oneLanding }) < 2
    return surface.depth(of: track.position) < Self.strip && !isOneByOne ? .restsAtEdge : nil
  }

  private func drop(of point: Vector, below other: Vector) -> Double { (point - other).dot(down.unit) }

  private mutating func weighContacts() {
    for index in tracks.indices where !tracks[index].role.isHidden && tracks[index].isPresent {
      switch (tracks[index].role, isPalm(tracks[index])) {
      case (.finger, true): setAside(index, on: .foundToBePalm, .palm)
      case (.ignored, true): tracks[index].changeRole(on: .foundToBePalm)
      case (.palm, false) where count(of: .finger) >= 2:
        let restedFirst = tracks.allSatisfy {
          $0.role != .finger || $0.landedAt >= tracks[index].landedAt + thresholds.landingWindow
        }
        if restedFirst { tracks[index].changeRole(on: .setAside) } else { restore(index, .fingerSized) }
      default: break
      }
    }
  }

  private mutating func setAsideThoseLeftBehind() {
    let lead = tracks.reduce(0) { $1.role == .finger ? max($0, $1.travel.length) : $0 }
    guard lead >= Self.restingLag, !isMissingFinger else { return }
    var (movers, stayers, sum) = (SlotSet(), SlotSet(), Vector.zero)
    for (index, track) in tracks.enumerated() where track.role == .finger {
      // The side of a palm comes and goes, and wanders by a few millimetres as it does.
      let share = track.hasDroppedOut ? thresholds.leastShare : Self.stayingShare
      if track.travel.length < share * lead {
        stayers[index] = true
      } else {
        movers[index] = true
      }
      if movers[index] { sum += track.travel }
    }
    guard let first = movers.first(where: { _ in true }).map({ tracks[$0].landedAt }) else { return }
    let landedAsOne = movers.allSatisfy { tracks[$0].landedAt < first + Self.landingGap }
    // The mean travel of the moving fingers is short if they go different ways, as in a pinch or a turn about a still
    // finger.
    let travel = sum.length / Double(movers.count)
    for index in stayers {
      let place = tracks[index].position
      let isThumb =
        surface.depth(of: place) < Self.strip
        && movers.allSatisfy { drop(of: place, below: tracks[$0].origin) >= Self.stripDrop }
      let restedFirst = landedAsOne && tracks[index].landedAt + thresholds.landingWindow <= first
      let isSuspect = isThumb || tracks[index].hasDroppedOut
      let lag = restedFirst ? Self.restingLag : isSuspect ? Self.thumbLag : thresholds.greatestLag
      // Many people pinch about a thumb that lands with the hand and then hardly moves.
      guard travel >= lag, restedFirst || movers.count >= 2 && !mayPinch else { continue }
      tracks[index].changeRole(on: .setAside)
      update.change = .regrouped
      note(.leftBehind)
    }
  }

  private mutating func setAside(_ index: Int, on event: ContactRole.Event, _ reason: ContactNote) {
    tracks[index].changeRole(on: event)
    update.change = tracks.contains { $0.role == .finger && isOld($0) } ? .regrouped : .renewed
    note(reason)
  }
}
