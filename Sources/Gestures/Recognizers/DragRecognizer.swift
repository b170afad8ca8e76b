/// The position and movement of a drag, which its events carry.
public struct Drag: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The travel since the drag began, so that a control which follows it starts without a jump.
  public var translation: Vector
  /// The fingers' velocity.
  public var velocity: Vector

  /// Creates a drag value, for example to test a listener.
  public init(location: Vector, translation: Vector, velocity: Vector) {
    self.location = location
    self.translation = translation
    self.velocity = velocity
  }
}

/// Recognizes fingers that land together and move together. The gesture is continuous, and the fingers may
/// reverse once it has begun.
public struct DragRecognizer: Recognizer {
  /// The time for which a drag goes on after one of its fingers has lifted. A light finger can lose contact
  /// for a few frames, and libinput's debounce for that is 100 ms.
  private static let grace = Duration.milliseconds(100)

  var stroke: StrokeDetector
  private var drag = Drag(location: .zero, translation: .zero, velocity: .zero)
  private var tracked = TrackedFingers()
  private var expiry: Instant?
  private var crossSwipe: CrossSwipeDetector?
  /// Whether the drag goes on if it soon turns across its axis, even where drags yield to swipes.
  var mayTurnAside = false
  private var rest: RestDetector?
  /// Whether the fingers have started to move together. A drag that requires a rest begins before they do.
  private var hasStrokeStarted = false
  /// Movement from before the drag began, which is added to the translation of the first `changed` event.
  var headStart = Vector.zero

  /// Recognizes `fingers` fingers that start to move along `axis`, or in any direction if `axis` is nil.
  ///
  /// With `acceptsLateFinger`, the last finger may also join fingers that are already moving. Such a
  /// recognizer stays undecided for as long as too few fingers are down, so relate it to other gestures with
  /// `takesOver` and not with `goesBefore`.
  ///
  /// With `afterRest`, the fingers must first rest for that long, and the drag fails if they move sooner. It
  /// begins when the rest is over, and changes once the fingers move along `axis`. It is cancelled if they
  /// move in another way instead, or press a button.
  public init(
    fingers: Int = 1, along axis: Axis? = nil, acceptsLateFinger: Bool = false, afterRest: Duration = .zero
  ) {
    self.init(StrokeDetector(fingers: fingers, course: axis.map { .along($0) } ?? .any))
    stroke.acceptsLateFinger = acceptsLateFinger
    if afterRest > .zero { rest = RestDetector(for: afterRest) }
  }

  init(_ stroke: StrokeDetector) { self.stroke = stroke }

  /// Begins the drag once the fingers clearly move together in an allowed direction, or have rested.
  public mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    if touches.thresholds.yieldsToScrolls, stroke.isWholeHand, touches.count == 2 {
      return .fail(.tooFewFingers)
    }
    if rest == nil {
      if let proposal: Proposal<Drag> = stroke.awaitStart(touches) { return proposal }
      startStroke(touches)
    } else if touches.count < stroke.fingers, touches.haveStartedMoving {
      // To wait for one more finger would delay its landing, and libinput would then miss 100 ms of a swipe.
      return .fail(.tooFewFingers)
    } else if let proposal: Proposal<Drag> = stroke.awaitFingers(touches) ?? rest?.awaitEnd(touches) {
      return proposal
    }
    drag = Drag(location: touches.centroid, translation: .zero, velocity: touches.mean { $0.velocity })
    return .update(drag)
  }

  /// Follows the fingers that began the drag, so that a thumb which lands later changes nothing.
  public mutating func track(_ touches: Touches) -> Proposal<Drag> {
    let fingers = stroke.fingers
    // Fingers that rest and then press a clickpad down roll a little, which may even have started the stroke.
    if rest != nil, touches.isButtonDown, drag.translation.length <= touches.surface.kind.restingSlip {
      return .fail(.noDragAfterRest)
    }
    guard hasStrokeStarted else { return awaitStrokeAfterRest(touches) }
    tracked.update(touches)
    guard tracked.count >= fingers else {
      let end = expiry ?? touches.time + Self.grace
      expiry = end
      return tracked.count == fingers - 1 && fingers > 2 && touches.time < end
        ? .waitUntil(end) : .finish(drag)
    }
    expiry = nil
    let step = tracked.mean(touches) { $0.step }
    guard step != .zero else { return .wait }
    drag.translation += step + headStart
    headStart = .zero
    switch crossSwipe?.classify(drag.translation, at: touches.time) {
    case .swipe: return .fail(.turnedAside)
    case .drag: crossSwipe = nil
    case .unclear, nil: break
    }
    drag.location = tracked.mean(touches) { $0.position }
    drag.velocity = tracked.mean(touches) { $0.velocity }
    return .update(drag)
  }

  private mutating func startStroke(_ touches: Touches) {
    hasStrokeStarted = true
    tracked = TrackedFingers(touches)
    guard touches.thresholds.yieldsToSwipes, !mayTurnAside, stroke.isWholeHand,
      case .along(let axis) = stroke.course
    else { return }
    crossSwipe = CrossSwipeDetector(along: axis, from: touches.time)
  }

  /// Judges the first movement after the rest as a drag with no rest would.
  private mutating func awaitStrokeAfterRest(_ touches: Touches) -> Proposal<Drag> {
    guard touches.count >= stroke.fingers else {
      // The fingers that stay either lift soon, or go on to point or scroll.
      guard touches.count > 0 else { return .finish(drag) }
      return rest?.hasMovedSinceRest(touches) == true ? .fail(.noDragAfterRest) : .wait
    }
    guard let proposal: Proposal<Drag> = stroke.awaitStart(touches) else {
      startStroke(touches)
      return .wait
    }
    guard case .fail(let reason) = proposal else { return proposal }
    // Whoever gets the fingers next sees them land anew, and must not be able to take them for a tap.
    let isNoTap = reason == .tooManyFingers || rest?.hasMovedSinceRest(touches) == true
    return isNoTap ? .fail(.noDragAfterRest) : .wait
  }
}
