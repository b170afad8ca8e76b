/// Recognizes a drag that starts at an edge of the surface. Plain drags and swipes wait for this gesture to
/// fail.
public struct EdgeDragRecognizer: Recognizer {
  /// The default width of the edge zone, in millimetres. It lies within the 8 mm in which libinput already
  /// suspects a palm.
  public static let defaultWidth = 6.0

  // A palm that lies beside a touchpad is reported as one small contact, which wanders as the hand shifts its
  // weight. A single finger must therefore move further for an edge drag than for a plain drag.
  /// The millimetres that a finger must move along the edge if it goes straight. Recorded palms go straight
  /// for up to 2.5 mm.
  private static let straightDistance = 4.0
  /// The millimetres that a finger must move along the edge if it wavers or lies on the rim. Recorded palms
  /// wander for up to 7 mm.
  private static let waveringDistance = 10.0
  /// The millimetres that a finger must move for a drag inwards from the edge. A recorded palm rolls in by
  /// 4.3 mm.
  private static let inwardDistance = 6.0
  /// A finger counts as wavering if it strays from its line or turns back by more than this many millimetres,
  /// or comes this close to the rim.
  private static let waver = 1.0
  /// The most that a finger may move away from the edge, as a share of its movement along the edge. This is
  /// about 20 degrees.
  private static let greatestDrift = 0.36

  private let edge: Edge
  private let width: Double
  private var drag: DragRecognizer
  private var farthest = 0.0
  private var hasWavered = false

  /// Recognizes fingers that land within `width` millimetres of `edge` and move inwards.
  public init(from edge: Edge, fingers: Int = 1, width: Double = defaultWidth) {
    self.edge = edge
    self.width = width
    drag = DragRecognizer(StrokeDetector(fingers: fingers, course: .towards(edge.inward)))
  }

  /// Recognizes fingers that land within `width` millimetres of `edge` and move along it.
  public init(along edge: Edge, fingers: Int = 1, width: Double = defaultWidth) {
    self.edge = edge
    self.width = width
    drag = DragRecognizer(fingers: fingers, along: edge.inward.axis == .vertical ? .horizontal : .vertical)
  }

  /// Begins the drag once the fingers have moved far enough, and fails at once unless a finger landed at the
  /// edge.
  public mutating func recognize(_ touches: Touches) -> Proposal<Drag> {
    let isAtEdge = touches.located.contains {
      edge.distance(to: $0.position - $0.travel, on: touches.surface) <= width
    }
    if touches.count == drag.stroke.fingers, !isAtEdge { return .fail(.awayFromEdge) }
    let proposal = drag.recognize(touches)
    guard drag.stroke.fingers == 1, let touch = touches.located.first else { return proposal }
    let inward = touch.travel.dot(edge.inward.unit)
    let along = (touch.travel - edge.inward.unit * inward).length
    farthest = max(farthest, along)
    let isOnRim = edge.distance(to: touch.position, on: touches.surface) < Self.waver
    if isOnRim || abs(inward) > Self.waver || farthest - along > Self.waver { hasWavered = true }
    guard case .update = proposal else { return proposal }
    if case .towards = drag.stroke.course {
      guard touch.travel.length >= Self.inwardDistance else { return .wait }
      guard inward > along else { return .fail(FailureReason("it went along the edge")) }
    } else {
      let needed = hasWavered ? Self.waveringDistance : Self.straightDistance
      guard abs(inward) <= Self.greatestDrift * max(along, needed) else {
        return .fail(FailureReason("it left the edge"))
      }
      guard along >= needed else { return .wait }
    }
    drag.headStart =
      touch.travel * ((Self.straightDistance - touches.thresholds.strokeDistance) / touch.travel.length)
    return proposal
  }

  /// Follows the fingers anywhere on the surface.
  public mutating func track(_ touches: Touches) -> Proposal<Drag> { drag.track(touches) }

  /// Makes drags and swipes with the same number of fingers wait, because they would also match an edge drag.
  public func relation(to other: any Recognizer) -> Relation.Kind? {
    let stroke = (other as? DragRecognizer)?.stroke ?? (other as? SwipeRecognizer)?.stroke
    return stroke?.fingers == drag.stroke.fingers ? .goesBefore : nil
  }
}
