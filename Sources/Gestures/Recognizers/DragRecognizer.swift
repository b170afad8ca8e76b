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
  /// Movement from before the drag began, which is added to the translation of the first `changed` event.
  var headStart = Vector.zero

  /// Recognizes `fingers` fingers that start to move along `axis`, or in any direction if `axis` is nil.
  ///
  /// With `acceptsLateFinger`, the last finger may also join fingers that are already moving. Such a
  /// recognizer stays undecided for as long as too few fingers are down, so relate it to other gestures with
  /// `takesOver` and not with `goesBefore`.
  public init(fingers: Int = 1, along axis: Axis? = nil, acceptsLateFinger: Bool = false) {
    self.init(StrokeDetector(fingers: fingers, course: axis.map { .along($0) } ?? .any))
    stroke.acceptsLateFinger = acceptsLateFinger
  }

  init(_ stroke: StrokeDetector) { self.stroke = stroke }

  /// Begins the drag once the fingers clearly move together in an allowed direction.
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

  /// Follows the fingers that began the drag, so that a thumb which lands later changes nothing.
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
