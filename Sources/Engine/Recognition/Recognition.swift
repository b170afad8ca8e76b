import Config
import Gestures
import Multitouch

/// Turns one device's frames into events for actions, and says what the desktop may have of the touch.
final class Recognition {
  /// What has become of the touch.
  enum Outcome: Equatable {
    /// The desktop has the touch, or there is none.
    case released
    /// The desktop waits for the gestures to fail.
    case undecided
    /// A gesture has taken the touch from the desktop.
    case underWay(Claim)
    /// That gesture is over, and the recognition must `restart`.
    case ended(Claim)
    /// That gesture was never meant, so its touch goes back to the desktop, and the recognition must `restart`.
    case handedBack(Claim)
  }

  /// How a gesture took the touch.
  struct Claim: Equatable {
    /// Whether the gesture is one whose fingers travel.
    var isMoving = false
    /// Whether the fingers that are down now made the gesture, and not a tap before them.
    var isOfFingersDown = true
  }

  /// The inputs from which a `Recognition` is built. When they change, the device builds a new one.
  struct Setup: Equatable {
    let settings: Settings
    let rotation: ScreenRotation
    /// The axes along which a swipe of four fingers reaches the desktop as one of three.
    let fourFingerAxes: Set<Axis>
  }

  private struct FingerCounts {
    var now = 0
    var before = 0
    /// When the first finger of the present touch landed.
    var firstLanding = Instant.zero
  }

  let setup: Setup
  let recognizers: RecognizerSet
  /// The action of each bound gesture, in the order of `recognizers.bound`.
  let actions: [BoundAction]
  /// The head of the responder chain: the device's own responder.
  let responder: Responder<ActionEvent>
  /// The path of the swipe that the desktop is getting as one of three fingers, or nil if none is under way.
  private(set) var fourFingerPath: SubstituteFingers.Path?

  private let device: String
  private let reports: Subject<Report>
  private let panel: Surface
  private let thresholds: Thresholds
  private let locatedFingers: Int
  private var turned = Frame(at: .zero)
  private var fingers = FingerCounts()
  /// Whether a gesture has beaten the desktop's recognizer since the last `restart`.
  private var hasDesktopLost = false
  /// Whether the gesture that is stopping was never meant, so that its action is undone.
  private var isRetracted = false
  private var isLastGestureMoving = false
  private var lastEvent = Instant.zero
  private var digest: TouchDigest
  private var focusAndPause = FocusAndPause()

  init(_ device: DeviceTraits, _ setup: Setup, next: Responder<ActionEvent>, reports: Subject<Report>) {
    self.setup = setup
    self.device = device.name
    self.reports = reports
    panel = device.surface
    let table = setup.settings.table(for: device.name, kind: panel.kind)
    let profile = table?.profile ?? setup.settings.defaults
    thresholds = profile.thresholds
    locatedFingers = device.locatedFingers
    let surface = setup.rotation.turn(panel)
    let bindings = device.bindings(in: profile)
    recognizers = RecognizerSet(
      bindings, fourFingerAxes: setup.fourFingerAxes, on: surface, locatedFingers: device.locatedFingers,
      profile.thresholds)
    let actions = bindings.map { BoundAction($0, device: device.name, on: surface) }
    self.actions = actions
    digest = TouchDigest(device: device.name, gestures: bindings.count)

    // Each event starts with the gesture's default action. The device's responder replaces that action if the device's
    // table has its own.
    let defaults = actions.map { own in
      let inherited = setup.settings.defaults.bindings.first { $0.name == own.binding.name } ?? own.binding
      return inherited == own.binding ? own : BoundAction(inherited, device: device.name, on: surface)
    }
    let overrides = zip(defaults, actions).filter { $0 !== $1 }
    let role = table.map { "applies the actions of [device.\($0.name)]" } ?? "has no actions of its own"
    responder = Responder("this device: " + role, next: next) { event in
      guard let (_, own) = overrides.first(where: { $0.0 === event.action }) else { return .passed }
      var event = event
      event.action = own
      return .transformed(event)
    }
    for (gesture, action) in zip(recognizers.bound, defaults) {
      var headStart = 0.0
      gesture.events.sink { [unowned self, responder] in
        if $0.phase == .began { headStart = $0.value }
        var event = ActionEvent(
          action: action, phase: $0.phase, time: $0.time, distance: $0.value - headStart, headStart: headStart
        )
        if event.isFirst || event.phase == .began { isLastGestureMoving = action.binding.kind.isMoving }
        if event.phase == .ended { isRetracted = false }
        event.isRetracted = event.phase == .cancelled && isRetracted
        lastEvent = event.time
        guard action.binding.reportsEvents(in: event.phase) else { return }
        reports.send(.gesture(event.step))
        if event.isLast { reports.send(digest.noteWin(event.step, landedAt: fingers.firstLanding)) }
        responder.send(event)
      }
      gesture.gesture.failures.sink { [unowned self, binding = gesture.binding] in fail(binding, because: $0)
      }
    }
    recognizers.fourFingerSwipe?.events.sink { [unowned self] in followFourFingers($0) }
    recognizers.desktop.states.sink { [unowned self] in
      if $0 == .failed || $0 == .cancelled { hasDesktopLost = true }
    }
  }

  var deadline: Instant? { recognizers.arbiter?.deadline }

  var fingerCount: Int { fingers.now }

  var hasFewerFingers: Bool { fingers.now < fingers.before }

  /// Whether the last frame made the fingers too many for pointing, scrolling and zooming.
  var isWholeHandLanding: Bool { fingers.now >= 3 && fingers.before < 3 }

  /// Whether the fingers that are down may yet make a pinch, in which a thumb can stay where it is.
  var mayPinch: Bool { recognizers.isPinchUndecided(fingers: fingers.now) }

  /// Lets only the gestures whose actions can work take part, so that no touch is swallowed for nothing.
  func update(_ conditions: Conditions, isDeviceUsable: Bool) {
    focusAndPause = conditions.focusAndPause
    for (bound, action) in zip(recognizers.bound, actions) {
      action.update(conditions)
      bound.gesture.isEnabled =
        isDeviceUsable && exclusion(of: action.binding) == nil
        && (action.unavailableReason == nil || conditions.isDryRun)
    }
  }

  /// Returns why a gesture is inactive although its action could work, or nil if it is active.
  func exclusion(of binding: Binding) -> String? { focusAndPause.exclusion(of: binding, on: device) }

  /// Takes a frame. If its fingers have become a new set, some gestures that had failed get another attempt.
  func receive(_ frame: Frame, isRegrouped: Bool = false) -> Outcome {
    let old = fingers
    fingers = FingerCounts(
      now: frame.fingerCount, before: old.now,
      firstLanding: old.now == 0 && frame.fingerCount > 0 ? frame.time : old.firstLanding)
    if case .none = setup.rotation {
      recognizers.arbiter?.receive(frame)
    } else {
      setup.rotation.turn(frame, on: panel, into: &turned)
      recognizers.arbiter?.receive(turned)
    }
    if isRegrouped || fingers.now > fingers.before, !hasDesktopLost {
      reopenGestures(isRegrouped: isRegrouped, at: frame.time)
    }
    return outcome
  }

  func advance(to time: Instant) -> Outcome {
    fingers.before = fingers.now
    recognizers.arbiter?.advance(to: time)
    return outcome
  }

  /// Cancels any gesture that is under way. With `isRetracting`, its action is undone too. The fingers in the next
  /// frame count as new.
  func restart(isRetracting: Bool = false) {
    fingers = FingerCounts(firstLanding: fingers.firstLanding)
    isRetracted = isRetracting
    recognizers.arbiter?.interrupt()
    isRetracted = false
    hasDesktopLost = false
  }

  func report(_ note: ContactNote) { reports.send(.contact(note, device: device)) }

  /// Ends the account of a touch. If no gesture won it, returns a report of the gesture that came closest.
  func closeTouch() -> Report? { digest.close() }

  private var outcome: Outcome {
    guard hasDesktopLost else { return recognizers.desktop.state == .waiting ? .undecided : .released }
    let claim = Claim(isMoving: isLastGestureMoving, isOfFingersDown: lastEvent >= fingers.firstLanding)
    return recognizers.hasActiveGesture ? .underWay(claim) : isRetracted ? .handedBack(claim) : .ended(claim)
  }

  private func followFourFingers(_ event: GestureEvent<Drag>) {
    (isLastGestureMoving, lastEvent) = (true, event.time)
    let drag = event.value
    func onPanel(_ point: Vector) -> Vector { setup.rotation.turnBack(point, on: panel) }
    switch event.phase {
    case .began, .changed:
      fourFingerPath = SubstituteFingers.Path(
        from: onPanel(drag.location - drag.translation), to: onPanel(drag.location))
    case .ended, .cancelled: fourFingerPath = nil
    }
  }

  /// A hand that lands on the move has let its first finger go as pointing, and may have more fingers to come. Once it
  /// has landed, only a drag may still take it.
  private func reopenGestures(isRegrouped: Bool, at time: Instant) {
    guard fingers.now > 1 else { return }
    let age = time - fingers.firstLanding
    let isLanding = fingers.now > fingers.before && age < thresholds.landingWindow
    let isOneLanding = isLanding && age < thresholds.landingTime + thresholds.longestFrame
    let maySwipe =
      (isLanding || isRegrouped) && FourFingerSwipeRecognizer.undecidedFingers.contains(fingers.now)
    recognizers.reopen(fourFingerSwipe: maySwipe) { binding in
      // A palm that comes later beside a scroll looks like one more finger, unless the device locates them all.
      guard isOneLanding || isRegrouped && binding.fingers <= locatedFingers else { return false }
      return binding.fingers == fingers.now
        ? binding.isDrag || isLanding
        : binding.fingers > fingers.now && isLanding && age < thresholds.straggler
    }
  }

  /// Reports a gesture's failure, but only if enough fingers for that gesture were down.
  private func fail(_ binding: Binding, because reason: FailureReason) {
    if reason == .turnedAside || reason == .noDragAfterRest { isRetracted = true }
    guard max(fingers.now, fingers.before) >= binding.fingers, reason != .awayFromEdge else { return }
    digest.noteMiss(of: binding, reason, landedAt: fingers.firstLanding)
    reports.send(.miss(name: binding.name, device: device, fingers: binding.fingers, reason: reason))
  }
}
