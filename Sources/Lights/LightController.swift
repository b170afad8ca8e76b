import Gestures

/// The state machine for one light. It turns gestures' requests into rate-limited writes, and treats a level
/// as set only once the write is confirmed.
package struct LightController {
  /// What a gesture asks of the light.
  package enum Request {
    case beginDimming(LevelScale)
    /// Tell the level as it is, without changing it.
    case showLevel
    /// Change the level for this many millimetres of movement, where `travel` millimetres cover the whole
    /// range.
    case follow(Double, travel: Double, LevelScale)
    /// Change the level by a fraction of the range.
    case step(Double, LevelScale)
    case toggle(LightSwitch, LevelScale)
    /// Go back to the level that the last toggle found.
    case undoToggle
    /// Go back to the level at which the dimming began.
    case undoDimming
    case endDimming
  }

  /// What the controller's owner must do.
  package enum Step: Equatable {
    /// Read the level, and answer with `didRead`.
    case read
    /// Write this level, and answer with `didWrite`.
    case write(Int)
    /// Announce the level that a slow light is moving to. The individual writes of a slow light are not
    /// reported, because they lag behind the fingers.
    case announceTarget(Int)
    /// Tell that the light is at this level, although nothing was written.
    case show(Int)
    /// The gesture is over, and left the light at this level. `isRising` is the direction of its last write, or nil
    /// if it wrote nothing.
    case settle(Int, isRising: Bool?)
  }

  /// The stage of the gesture that the controller is carrying out.
  private enum State {
    case idle
    /// Something else may have set the level since the last gesture, so requests wait for it to be read.
    case reading(isAsked: Bool)
    case dimming(Dimmer)
    case fading(Fade)
    /// The gesture is over, but the write of its last level has not finished.
    case finishing
    /// The level could not be read. The next gesture tries again.
    case failed
  }

  /// The minimum interval between writes, a sixtieth of a second. Each write causes a udev event, and
  /// hundreds a second flood the system bus.
  private static let interval = Duration.microseconds(16_667)
  /// The minimum interval between writes to a slow light. A monitor may store each level in memory that wears
  /// out.
  package static let slowInterval = Duration.milliseconds(500)
  /// How many times a slow light's failed write is repeated. DDC loses a message now and then.
  private static let slowRetries = 2
  /// The maximum number of requests that are kept while a read hangs. It covers two gestures, since a drag's
  /// movements are summed into one request.
  private static let backlogLimit = 8

  package let light: Light
  /// The time at which `nextStep` will have another step, after it has returned nil, if nothing else happens.
  package private(set) var deadline: Instant?
  private var state = State.idle
  private var backlog: [Request] = []
  private var wanted = 0
  /// `sent` is the last level that was sent to the light, and `confirmed` is the last level that the light
  /// is known to have.
  private var sent = 0
  private var confirmed = 0
  private var isWriting = false
  private var nextWrite = Instant(microseconds: .min)
  /// The number of consecutive writes that failed.
  private var failures = 0
  private var announcedTarget = 0
  private var isShowDue = false
  private var nextAnnouncement = Instant(microseconds: .min)
  /// The direction of the gesture's last write.
  private var isRising: Bool?
  private var memory = LightSwitch.Memory()
  /// The light's level before the last toggle, or its target level if a fade was running. `undoToggle`
  /// restores it.
  private var beforeToggle: (level: Int, memory: LightSwitch.Memory)?

  package init(_ light: Light) {
    self.light = light
    backlog.reserveCapacity(Self.backlogLimit)
  }

  /// By how many levels a monitor's reading may differ from what was written: 5% of the range. Some monitors round
  /// to coarser steps than they announce.
  package static func slowTolerance(outOf maximum: Int) -> Int { maximum / 20 }

  /// The time at which the next write, or the next step of a fade, is due.
  private var nextChange: Instant? {
    guard !isWriting else { return nil }
    if case .fading = state { return nextWrite }
    return wanted != sent ? nextWrite : nil
  }

  private var announcementDue: Instant? { light.isSlow && wanted != announcedTarget ? nextAnnouncement : nil }

  /// Whether the light's last read or write failed.
  package var hasFailed: Bool { if case .failed = state { true } else { failures > 0 } }

  /// Whether the controller has finished every read and write that gestures have requested.
  package var isAtRest: Bool {
    switch state {
    case .idle, .failed: true
    case .reading, .dimming, .fading, .finishing: false
    }
  }

  package mutating func submit(_ request: Request, in groupState: inout GroupDimmingState) {
    switch (state, request) {
    case (.idle, .endDimming), (.failed, .endDimming), (.failed, .follow), (.failed, .undoDimming),
      (.failed, .showLevel):
      break
    case (.idle, _), (.failed, _):
      state = .reading(isAsked: false)
      postpone(request)
    case (.reading, _): postpone(request)
    case (.dimming, _), (.fading, _), (.finishing, _): perform(request, in: &groupState)
    }
  }

  /// Returns the next step that is due. Call this method until it returns nil, after every other call and at
  /// the deadline.
  package mutating func nextStep(at time: Instant) -> Step? {
    if case .reading(isAsked: false) = state {
      state = .reading(isAsked: true)
      return .read
    }
    defer { deadline = earliest(nextChange, announcementDue) }
    if isShowDue {
      isShowDue = false
      return .show(confirmed)
    }
    if let due = announcementDue, due <= time {
      (announcedTarget, nextAnnouncement) = (wanted, time + Self.interval)
      return .announceTarget(wanted)
    }
    if let due = nextChange, due <= time {
      nextWrite = time + (light.isSlow ? Self.slowInterval : Self.interval)
      advanceFade(to: time)
      if wanted != sent {
        isRising = wanted > sent
        sent = wanted
        isWriting = true
        return .write(wanted)
      }
    }
    guard case .finishing = state, !isWriting, wanted == sent, announcementDue == nil else { return nil }
    state = .idle
    return .settle(confirmed, isRising: isRising)
  }

  /// Takes the result of a `read` step. A nil `level` means that the light could not be read.
  package mutating func didRead(_ level: Int?, in groupState: inout GroupDimmingState) {
    guard case .reading = state else { return }
    defer { backlog.removeAll(keepingCapacity: true) }
    guard let level else {
      (state, beforeToggle) = (.failed, nil)
      return
    }
    start(from: level)
    state = .finishing
    for index in backlog.indices { perform(backlog[index], in: &groupState) }
  }

  /// Takes the result of a `write` step. A failed write is repeated only for a slow light, since otherwise
  /// the drag's next level is the retry. A `level` other than the requested one means that something else
  /// changed the light during the gesture, and the gesture continues from that level.
  package mutating func didWrite(_ level: Int, succeeded: Bool, in groupState: inout GroupDimmingState) {
    isWriting = false
    failures = succeeded ? 0 : failures + 1
    if !succeeded {
      if light.isSlow, failures <= Self.slowRetries { sent = confirmed }
    } else if level == sent {
      confirmed = level
    } else {
      start(from: level)
      groupState = GroupDimmingState()
      if case .dimming(let dimmer) = state { state = .dimming(Dimmer(dimmer.scale, from: wanted)) }
    }
  }

  private mutating func start(from level: Int) {
    confirmed = min(max(level, 0), light.range.upperBound)
    (sent, wanted, announcedTarget, failures) = (confirmed, confirmed, confirmed, 0)
    isRising = nil
  }

  private mutating func postpone(_ request: Request) {
    if case .follow(let more, let travel, let scale) = request,
      case .follow(let sum, travel, scale) = backlog.last
    {
      backlog[backlog.count - 1] = .follow(sum + more, travel: travel, scale)
      return
    }
    if backlog.count == Self.backlogLimit { backlog.removeFirst() }
    backlog.append(request)
  }

  private mutating func perform(_ request: Request, in groupState: inout GroupDimmingState) {
    switch request {
    case .beginDimming(let scale): state = .dimming(Dimmer(scale, from: wanted))
    case .showLevel: isShowDue = true
    case .follow(let distance, let travel, let scale):
      var dimmer = if case .dimming(let current) = state { current } else { Dimmer(scale, from: wanted) }
      groupState.admit(origin: dimmer.origin)
      dimmer.follow(distance, of: travel, in: groupState)
      wanted = dimmer.level
      state = .dimming(dimmer)
    case .step(let share, let scale):
      var dimmer = Dimmer(scale, from: wanted)
      dimmer.step(by: share)
      memory.note(dimmer)
      wanted = dimmer.level
      state = .finishing
    case .toggle(let sides, let scale): toggle(sides, on: scale, in: &groupState)
    case .undoToggle:
      guard let beforeToggle else { return }
      (wanted, memory, state) = (beforeToggle.level, beforeToggle.memory, .finishing)
    case .undoDimming:
      guard case .dimming(let dimmer) = state else { return }
      wanted = dimmer.firstLevel
      state = .dimming(Dimmer(dimmer.scale, from: wanted))
    case .endDimming:
      guard case .dimming(let dimmer) = state else { return }
      memory.note(dimmer)
      state = .finishing
    }
  }

  private mutating func toggle(
    _ sides: LightSwitch, on scale: LevelScale, in groupState: inout GroupDimmingState
  ) {
    beforeToggle = (wanted, memory)
    if case .fading(var fade) = state {
      beforeToggle?.level = fade.destination
      fade.isRising = groupState.isRising ?? !fade.isRising
      (state, groupState.isRising) = (.fading(fade), fade.isRising)
      return
    }
    let fade = Fade(sides, on: scale, from: wanted, memory)
    guard groupState.isRising != !fade.isRising else { return }
    groupState.isRising = fade.isRising
    if fade.isRising { memory.off = wanted } else { memory.on = wanted }
    // A slow light jumps to the final level, because it could show only one step of a fade.
    (wanted, state) = light.isSlow ? (fade.destination, .finishing) : (wanted, .fading(fade))
  }

  private mutating func advanceFade(to time: Instant) {
    guard case .fading(var fade) = state else { return }
    fade.advance(to: time)
    wanted = fade.level
    state = fade.isDone ? .finishing : .fading(fade)
  }
}
