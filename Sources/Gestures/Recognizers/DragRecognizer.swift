/// Where a drag stands.
public struct Drag: Equatable, Sendable {
  /// The centre of the fingers.
  public var location: Vector
  /// The travel since the drag began, so that a control which follows it starts without a jump.
  public var translation: Vector
  /// The fingers' velocity.
  public var velocity: Vector

  /// Creates a value, as for a test of a listener.
  public init(location: Vector, translation: Vector, velocity: Vector) {
    self.location = location
    self.translation = translation
    self.velocity = velocity
  }
}

/// Fingers that land together and move together. It is continuous, and free to reverse once it has begun.
public struct DragRecognizer: Recognizer {
  /// How long a drag outlives one of its fingers. A light finger can lose contact for a few frames;
  /// libinput's debounce for that is 100 ms.
  private static let grace = Duration.milliseconds(100)

  var stroke: StrokeDetector
  private var drag = Drag(location: .zero, translation: .zero, velocity: .zero)
  private var tracked = TrackedFingers()
  private var expiry: Instant?
  private var crossSwipe: CrossSwipeDetector?
  /// Travel from before the begin, which the first change makes up.
  var headStart = Vector.zero

  /// Recognizes `fingers` fingers that set off along `axis`, or any way if it is nil.
  ///
  /// With `acceptsLateFinger`, the last finger may also join others that already move. Such a recognizer
  /// stays undecided for as long as fewer fingers are down, so let it take over rather than go before.
  public init(fingers: Int = 1, along axis: Axis? = nil, acceptsLateFinger: Bool = false) {
    self.init(StrokeDetector(fingers: fingers, course: axis.map { .along($0) } ?? .any))
    stroke.acceptsLateFinger = acceptsLateFinger
  }

  init(_ stroke: StrokeDetector) { self.stroke = stroke }

  /// Begins once the stroke is clear.
  public mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    if touches.thresholds.yieldsToScrolls, stroke.isWholeHand, touches.count == 2 {
      return .fail(.tooFewFingers)
    }
    if let proposal: Proposal<Drag> = stroke.awaitStart(touches) { return proposal }
    tracked = TrackedFingers(touches)
    drag = Drag(location: touches.centroid, translation: .zero, velocity: touches.mean { $0.velocity })
    if touches.thresholds.yieldsToSwipes, stroke.isWholeHand, case .along(let axis) = stroke.course {
      crossSwipe = CrossSwipeDetector(along: axis, from: touches.time)
    }
    return .update(drag)
  }

  /// Follows the fingers that began it, so that a thumb which lands later changes nothing.
  public mutating func track(_ touches: Touches) -> Proposal<Drag> {
    let fingers = stroke.fingers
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
}
