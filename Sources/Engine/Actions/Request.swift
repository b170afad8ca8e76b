import Gestures

/// A binding on one device, and what its action has done so far in the current gesture.
final class Trigger {
  /// Millimetres for the whole range on a pad: most of a laptop pad's height.
  private static let padTravel = 60.0
  /// The least on a screen, where the whole arm moves. Large screens use half their extent.
  private static let screenTravel = 100.0
  /// Presses for the whole range of the volume, at GNOME's 6% each.
  private static let volumeSteps = 16.0
  /// Repeats for one event. A finger cannot earn more; a glitch must not type a page.
  private static let repeatLimit = 16.0
  /// Millimetres that show which way a gesture goes, well above a sensor's jitter.
  private static let sureDistance = 0.5

  let binding: Binding
  let device: String
  /// Millimetres for the action's whole range.
  let travel: Double
  /// The light that the current gesture moves.
  var lamp: Lamp?
  private var remainder = 0.0
  private var hasFired = false

  init(_ binding: Binding, device: String, on surface: Surface) {
    (self.binding, self.device) = (binding, device)
    let extent = binding.shape.axis == .horizontal ? surface.width : surface.height
    let usual = surface.kind == .touchpad ? Self.padTravel : min(max(Self.screenTravel, extent / 2), extent)
    travel = binding.action.travel ?? usual
  }

  /// The signed share of the range that a one-shot gesture moves.
  var step: Double {
    let isDownward = binding.shape == .swipe(.down) || binding.shape == .swipe(.left)
    return (binding.action.step ?? (isDownward ? -10 : 10)) / (binding.action.invert ? -100 : 100)
  }

  /// The request's movement in the action's sense.
  func movement(of request: Request) -> Double {
    binding.action.invert ? -request.movement : request.movement
  }

  /// How often a discrete action is due for this request; negative for movement in reverse.
  func firings(for request: Request) -> Int {
    guard binding.shape.isContinuous else {
      return !request.isFirst ? 0 : step < 0 && binding.action.kind == .volume ? -1 : 1
    }
    if request.phase == .began { (remainder, hasFired) = (0, false) }
    remainder += movement(of: request)
    guard
      let distance = binding.action.kind == .volume
        ? travel / Self.volumeSteps : binding.action.repeatDistance
    else {
      guard !hasFired, abs(remainder) >= Self.sureDistance || request.phase == .ended && remainder != 0 else {
        return 0
      }
      hasFired = true
      return remainder < 0 ? -1 : 1
    }
    let count = (remainder / distance).rounded(.towardZero)
    guard count.isFinite else { return 0 }
    remainder -= count * distance
    return Int(min(max(count, -Self.repeatLimit), Self.repeatLimit))
  }
}

/// A gesture's event on its way up the responder chain.
package struct Request {
  var trigger: Trigger
  package let phase: Phase
  package let time: Instant
  /// Millimetres since the gesture began: positive up, right, outwards or clockwise.
  let distance: Double
  /// Millimetres since its last event.
  let movement: Double

  package var name: String { trigger.binding.name }

  /// Whether this is its gesture's first event.
  var isFirst: Bool {
    switch trigger.binding.shape {
    case .tap, .swipe: phase == .ended
    default: phase == .began
    }
  }

  static func stream(_ events: Publisher<GestureEvent<Double>>, for trigger: Trigger) -> Publisher<Request> {
    var last = 0.0
    return events.map { event in
      defer { last = event.phase == .began || event.phase == .changed ? event.value : 0 }
      return Request(
        trigger: trigger, phase: event.phase, time: event.time, distance: event.value,
        movement: event.value - last)
    }
  }
}
