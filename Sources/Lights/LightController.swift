import Gestures

/// One light in use. It turns requests into paced writes, and believes a write only once it is confirmed.
package struct LightController {
  /// What a gesture asks of the light.
  package enum Request {
    case beginDimming(LevelScale)
    /// Follow so many millimetres of a gesture whose whole range is `travel`.
    case follow(Double, travel: Double, LevelScale)
    /// Move by a share of the range.
    case step(Double, LevelScale)
    case toggle(LightSwitch, LevelScale)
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
    /// The gesture is over, and left the light at this level.
    case settle(Int)
  }

  private enum State {
    case idle
    /// Something else may have set the level since the last gesture, so requests wait for it to be read.
    case reading(isAsked: Bool)
    case dimming(Dimmer)
    case fading(Fade)
    /// The gesture is over, but its last write is not.
    case finishing
    /// The level could not be read. The next gesture tries again.
    case failed
  }

  /// A sixtieth of a second. Each write is a udev event, and hundreds a second flood the system bus.
  private static let interval = Duration.microseconds(16_667)
  /// Requests kept while a read hangs: those of two gestures, since a drag's movements are summed.
  private static let backlogLimit = 8

  package let light: Light
  /// When `nextStep`, having given nil, has something new if nothing else happens.
  package private(set) var deadline: Instant?
  private var state = State.idle
  private var backlog: [Request] = []
  private var wanted = 0
  /// The last level that was ordered, and the last that the light is known to have.
  private var ordered = 0
  private var confirmed = 0
  private var isWriting = false
  private var nextWrite = Instant(microseconds: .min)
  /// The level that the light had before it was last switched off.
  private var remembered: Int?

  package init(_ light: Light) {
    self.light = light
    backlog.reserveCapacity(Self.backlogLimit)
  }

  /// When the next write or step of a fade is due.
  private var nextChange: Instant? {
    guard !isWriting else { return nil }
    if case .fading = state { return nextWrite }
    return wanted != ordered ? nextWrite : nil
  }

  /// Whether no gesture's level is still to be read or written.
  package var isAtRest: Bool {
    switch state {
    case .idle, .failed: true
    case .reading, .dimming, .fading, .finishing: false
    }
  }

  package mutating func submit(_ request: Request) {
    switch (state, request) {
    case (.idle, .endDimming), (.failed, .endDimming), (.failed, .follow), (.failed, .undoDimming): break
    case (.idle, _), (.failed, _):
      state = .reading(isAsked: false)
      postpone(request)
    case (.reading, _): postpone(request)
    case (.dimming, _), (.fading, _), (.finishing, _): perform(request)
    }
  }

  /// Call it until it gives nil, after each other call and at the deadline.
  package mutating func nextStep(at time: Instant) -> Step? {
    if case .reading(isAsked: false) = state {
      state = .reading(isAsked: true)
      return .read
    }
    defer { deadline = nextChange }
    if let due = nextChange, due <= time {
      nextWrite = time + Self.interval
      advanceFade(to: time)
      if wanted != ordered {
        ordered = wanted
        isWriting = true
        return .write(wanted)
      }
    }
    guard case .finishing = state, !isWriting, wanted == ordered else { return nil }
    state = .idle
    return .settle(confirmed)
  }

  /// Nil says that the level cannot be read.
  package mutating func didRead(_ level: Int?) {
    guard case .reading = state else { return }
    defer { backlog.removeAll(keepingCapacity: true) }
    guard let level else {
      state = .failed
      return
    }
    confirmed = min(max(level, 0), light.maximum)
    ordered = confirmed
    wanted = confirmed
    state = .finishing
    for index in backlog.indices { perform(backlog[index]) }
  }

  /// A write that failed is not repeated: the drag's next level is the next try.
  package mutating func didWrite(_ level: Int, succeeded: Bool) {
    isWriting = false
    if succeeded { confirmed = level }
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

  private mutating func perform(_ request: Request) {
    switch request {
    case .beginDimming(let scale): state = .dimming(Dimmer(scale, from: wanted))
    case .follow(let distance, let travel, let scale):
      var dimmer = if case .dimming(let current) = state { current } else { Dimmer(scale, from: wanted) }
      dimmer.follow(distance, of: travel)
      wanted = dimmer.level
      state = .dimming(dimmer)
    case .step(let share, let scale):
      var dimmer = Dimmer(scale, from: wanted)
      dimmer.step(by: share)
      wanted = dimmer.level
      state = .finishing
    case .toggle(let sides, let scale): toggle(sides, on: scale)
    case .undoDimming: if case .dimming(let dimmer) = state { wanted = dimmer.firstLevel }
    case .endDimming: if case .dimming = state { state = .finishing }
    }
  }

  private mutating func toggle(_ sides: LightSwitch, on scale: LevelScale) {
    if case .fading(var fade) = state {
      fade.reverse()
      state = .fading(fade)
      return
    }
    let fade = Fade(sides, on: scale, from: wanted, remembered: remembered)
    if !fade.isRising { remembered = wanted }
    state = .fading(fade)
  }

  private mutating func advanceFade(to time: Instant) {
    guard case .fading(var fade) = state else { return }
    fade.advance(to: time)
    wanted = fade.level
    state = fade.isDone ? .finishing : .fading(fade)
  }
}
