import Gestures

/// The hand model, which decides which of a device's contacts are fingers. It alone knows of dropouts, jumps, thumbs,
/// palms and false contacts, and of which contacts a gesture owns. The recognizers get its `fingers`, and the desktop
/// gets every contact that it does not hide.
///
/// Its jobs are in `Hand+Continuity`, `Hand+Resting`, `Hand+Stillness` and `Hand+Ownership`.
package struct Hand {
  /// The facts about the gesture that owns the fingers now.
  struct Claim {
    let time: Instant
    let fingers: Int
    /// Whether the pad only counts some of the gesture's fingers, so that they cannot be told from other contacts.
    let hasUnlocatedFingers: Bool
    /// Whether the gesture is one whose fingers travel.
    let isMoving: Bool
    /// Whether the gesture hears of a movement only once it cannot be the roll of lifting fingers.
    let ignoresRoll: Bool
  }

  /// Contacts beyond this many are ignored, as they are by the arbiter.
  private static let limit = 16

  let surface: Surface
  let layout: TouchLayout
  /// The direction on the surface that points towards the user. A thumb rests on that side.
  package var down = Direction.down
  package var thresholds = Thresholds()
  /// Whether a pinch of the fingers that are down is undecided.
  package var mayPinch = false
  /// The history of each contact, oldest first.
  var tracks: [Track] = []
  var claim: Claim?
  /// How many fingers the last gesture had.
  var lastGestureFingers = 0
  var now = Instant.zero
  var counted = CountedFingers()
  var stillness = StillnessTimes()
  /// When a finger that is missing counts as lifted.
  var returnDue: Instant?
  private var missingSince: Instant?
  private var lastID = 0
  private var isButtonDown = false

  /// The last frame for the recognizers.
  package private(set) var fingers = Frame(at: .zero)
  /// The decisions about single contacts that the last update made, for `--dry-run` and `replay` to print.
  package private(set) var notes: [ContactNote] = []
  /// The result of the update that is being made.
  var update = HandUpdate()

  package init(_ layout: TouchLayout, on surface: Surface) {
    self.layout = layout
    self.surface = surface
    tracks.reserveCapacity(Self.limit)
    fingers.contacts.reserveCapacity(Self.limit)
    notes.reserveCapacity(2 * Self.limit)
  }

  /// When `advance` must be called if no frame comes.
  package var deadline: Instant? { earliest(returnDue, stillness.due) }

  /// Whether a finger is missing, and may yet return.
  @inline(__always)
  package var isMissingFinger: Bool {
    returnDue != nil && tracks.contains { $0.role == .finger && !$0.isPresent }
  }

  /// Whether every contact is a finger that the desktop may see.
  @inline(__always)
  package var isPlain: Bool {
    counted.hidden == 0 && tracks.allSatisfy { $0.role == .finger }
  }

  var hidesAll: Bool { !tracks.isEmpty && tracks.allSatisfy { $0.role.isHidden } }

  /// The role of the contacts that recognizers see.
  var seenRole: ContactRole { claim == nil ? .finger : .claimed }

  /// Takes a device's frame. `isAwaited` says that the desktop is being kept waiting for this touch.
  package mutating func update(with contacts: Frame, isAwaited: Bool) -> HandUpdate {
    let elapsed = contacts.time.seconds(since: now)
    begin(at: contacts.time)
    if lastGestureFingers > 0, claim == nil { freeRestingLeftovers() }
    let isSameSet = follow(contacts, after: elapsed) && contacts.unlocatedFingers == counted.unlocated
    if !isSameSet { takeLiftsAndLandings(in: contacts, isAwaited: isAwaited) }
    let isButtonChanged = contacts.isButtonDown != isButtonDown
    isButtonDown = contacts.isButtonDown
    if isButtonChanged { dropMissingFingers() }
    if isButtonChanged, isButtonDown { releaseForClick() }
    if claim == nil { reviewRestingContacts() }
    if !tracks.allSatisfy({ $0.role == seenRole }) { watchOtherContacts() }
    conclude(isEventful: !isSameSet || isButtonChanged)
    return finishedUpdate
  }

  package mutating func advance(to time: Instant) -> HandUpdate {
    begin(at: time)
    guard let deadline, deadline <= time else { return finishedUpdate }
    if let returnDue, returnDue <= time { dropMissingFingers() }
    conclude(isEventful: false)
    return finishedUpdate
  }

  private var finishedUpdate: HandUpdate {
    var result = update
    result.isMissingFinger = isMissingFinger
    return result
  }

  /// Writes the frame for the recognizers to `fingers`.
  mutating func publish() {
    var count = 0
    for track in tracks where track.role == seenRole {
      let place = claim == nil ? track.reported : track.mark
      let finger = Contact(id: track.id, x: place.x, y: place.y)
      if count < fingers.contacts.count {
        fingers.contacts[count] = finger
      } else {
        fingers.contacts.append(finger)
      }
      count += 1
    }
    if fingers.contacts.count > count { fingers.contacts.removeLast(fingers.contacts.count - count) }
    fingers.time = now
    fingers.unlocatedFingers =
      claim?.hasUnlocatedFingers == true ? counted.unlocated : counted.unlocated - counted.hidden
    fingers.isButtonDown = isButtonDown
    update.hasFrame = true
  }

  /// The mean step of the present contacts in a role; zero if there are none.
  func meanStep(of role: ContactRole) -> Vector {
    var (sum, count) = (Vector.zero, 0.0)
    for track in tracks where track.role == role && track.isPresent {
      sum += track.step
      count += 1
    }
    return sum * (1 / max(count, 1))
  }

  func count(of role: ContactRole) -> Int { tracks.count { $0.role == role } }

  mutating func note(_ note: ContactNote) { if notes.count < notes.capacity { notes.append(note) } }

  private mutating func begin(at time: Instant) {
    now = max(now, time)
    update = HandUpdate()
    for index in tracks.indices { tracks[index].isReleased = false }
    if !notes.isEmpty { notes.removeAll(keepingCapacity: true) }
  }

  private mutating func takeLiftsAndLandings(in contacts: Frame, isAwaited: Bool) {
    let before = contactCounts
    judgeVanished(canReturn: contacts.unlocatedFingers == 0 && counted.unlocated == 0, isAwaited: isAwaited)
    var reusedSlots = counted.hiddenWithoutSlot(in: contacts, from: before, to: contactCounts)
    var hasLanding = false
    for contact in contacts.contacts
    where !tracks.contains(where: { $0.isPresent && $0.contactID == contact.id }) {
      guard !rejoin(contact), tracks.count < Self.limit else { continue }
      if claim == nil { dropMissingFingers() }
      lastID += 1
      let isReusedSlot = reusedSlots > 0 && contacts.fingerCount <= counted.total
      if isReusedSlot { reusedSlots -= 1 }
      add(contact, id: lastID, isReusedSlot: isReusedSlot, total: contacts.fingerCount)
      hasLanding = hasLanding || tracks.last?.role == .finger
    }
    if contacts.unlocatedFingers < counted.unlocated - counted.hidden, contacts.fingerCount < counted.total {
      update.hasLift = true
    }
    let areCountedHidden = claim != nil || layout.reporting == .onePosition && count(of: .leftover) > 0
    counted.update(with: contacts, hidden: areCountedHidden ? .max : reusedSlots, claimed: claim?.fingers)
    if hasLanding { sortRestingContacts() }
  }

  private var contactCounts: CountedFingers.Counts {
    CountedFingers.Counts(
      hidden: tracks.count { $0.role.isHidden && $0.presence != .lost },
      shown: tracks.count { !$0.role.isHidden && $0.presence != .lost })
  }

  private mutating func conclude(isEventful: Bool) {
    if claim != nil {
      let isWaiting = returnDue != nil && tracks.contains { $0.role == .claimed && $0.presence == .lost }
      if followClaimedFingers(mayBeLifting: update.hasLift || isWaiting) || isEventful || update.hasLift {
        publish()
      }
      return
    }
    guard !isMissingFinger else {
      missingSince = missingSince ?? now
      return
    }
    if update.change != .none || update.hasLift { measureAfresh() } else { forgetCreep() }
    publish()
    // The lift happened when the finger vanished, before any deadline that has passed since.
    if update.hasLift, let missingSince { fingers.time = missingSince }
    missingSince = nil
  }

  private mutating func measureAfresh() {
    stillness.creepSince = now
    for index in tracks.indices where !tracks[index].role.isHidden && !tracks[index].isReleased {
      tracks[index].measureFromHere()
      if update.change == .renewed { tracks[index].reported = tracks[index].position }
      tracks[index].mark = tracks[index].reported
    }
  }
}
