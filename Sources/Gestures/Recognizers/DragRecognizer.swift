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

  var stroke: Stroke
  private var drag = Drag(location: .zero, translation: .zero, velocity: .zero)
  private var grip = Grip()
  private var expiry: Instant?

  /// Recognizes `fingers` fingers that set off along `axis`, or any way if it is nil.
  ///
  /// With `acceptsLateFinger`, the last finger may also join others that already move. Such a recognizer
  /// stays undecided for as long as fewer fingers are down, so let it take over rather than go before.
  public init(fingers: Int = 1, along axis: Axis? = nil, acceptsLateFinger: Bool = false) {
    self.init(Stroke(fingers: fingers, course: axis.map { .along($0) } ?? .any))
    stroke.acceptsLateFinger = acceptsLateFinger
  }

  init(_ stroke: Stroke) { self.stroke = stroke }

  package var thresholds: Thresholds {
    get { stroke.thresholds }
    set { stroke.thresholds = newValue }
  }

  /// Begins once the stroke is clear.
  public mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    if let proposal: Proposal<Drag> = stroke.awaitStart(touches) { return proposal }
    grip = Grip(touches)
    drag = Drag(location: touches.centroid, translation: .zero, velocity: touches.mean { $0.velocity })
    return .update(drag)
  }

  /// Follows the fingers that began it, so that a thumb which lands later changes nothing.
  public mutating func track(_ touches: Touches) -> Proposal<Drag> {
    let fingers = stroke.fingers
    grip.update(touches)
    guard grip.count >= fingers else {
      let end = expiry ?? touches.time + Self.grace
      expiry = end
      return grip.count == fingers - 1 && fingers > 2 && touches.time < end
        ? .waitUntil(end) : .finish(drag)
    }
    expiry = nil
    let step = grip.mean(touches) { $0.step }
    guard step != .zero else { return .wait }
    drag.translation += step
    drag.location = grip.mean(touches) { $0.position }
    drag.velocity = grip.mean(touches) { $0.velocity }
    return .update(drag)
  }
}

/// A drag that starts at an edge of the surface. It goes before plain drags and swipes.
public struct EdgeDragRecognizer: Recognizer {
  /// Millimetres from the edge. They fit inside the 8 in which libinput already suspects a palm.
  public static let defaultWidth = 6.0

  private let edge: Edge
  private let width: Double
  private var drag: DragRecognizer

  /// Recognizes fingers that land within `width` millimetres of `edge` and move inwards.
  public init(from edge: Edge, fingers: Int = 1, width: Double = defaultWidth) {
    self.edge = edge
    self.width = width
    drag = DragRecognizer(Stroke(fingers: fingers, course: .towards(edge.inward)))
  }

  /// Recognizes fingers that land within `width` millimetres of `edge` and move along it.
  public init(along edge: Edge, fingers: Int = 1, width: Double = defaultWidth) {
    self.edge = edge
    self.width = width
    drag = DragRecognizer(fingers: fingers, along: edge.inward.axis == .vertical ? .horizontal : .vertical)
  }

  /// Fails at once unless a finger landed at the edge.
  public mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    let isAtEdge = touches.located.contains {
      edge.distance(to: $0.position - $0.travel, on: touches.surface) <= width
    }
    if touches.count == drag.stroke.fingers, !isAtEdge { return .fail(.awayFromEdge) }
    return drag.recognize(touches)
  }

  /// Follows the fingers anywhere on the surface.
  public mutating func track(_ touches: Touches) -> Proposal<Drag> { drag.track(touches) }

  /// The narrower gesture goes first.
  public func relation(to other: any Recognizer) -> Relation.Kind? {
    let stroke = (other as? DragRecognizer)?.stroke ?? (other as? SwipeRecognizer)?.stroke
    return stroke?.fingers == drag.stroke.fingers ? .goesBefore : nil
  }
}
