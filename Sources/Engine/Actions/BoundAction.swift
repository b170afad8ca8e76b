import Config
import Gestures
import Lights

/// A binding's action on one device, and what it has done so far in the current gesture.
final class BoundAction {
  /// The least millimetres for the whole range on a screen, where the whole arm moves. Large screens use half
  /// their extent.
  private static let screenTravel = 100.0

  let binding: Binding
  let device: String
  /// Millimetres for the action's whole range.
  let travel: Double
  let firstPhase: Phase
  private(set) var unavailableReason: String?
  /// The action's chords in the present keyboard layout; nil if it has none, or the layout lacks a character.
  private(set) var chords: Action.Chords?
  /// The lights, or the volume, that it can move.
  private(set) var group: LightGroup?
  /// Those that the current drag moves, which it keeps even if better ones appear.
  var dimmed: LightGroup?
  var progress: Progress

  init(_ binding: Binding, device: String, on surface: Surface) {
    self.binding = binding
    self.device = device
    let extent = binding.kind.axis == .horizontal ? surface.width : surface.height
    let usual =
      surface.kind == .touchpad ? Action.Span.padTravel : min(max(Self.screenTravel, extent / 2), extent)
    travel = binding.action.span?.travel ?? usual
    progress = Progress(isInverted: binding.isInverted)
    firstPhase =
      switch binding.kind {
      case .tap, .swipe: .ended
      case .longPress, .drag, .pinch, .rotate, .edge: .began
      }
  }

  /// The signed share of the range that a one-shot gesture moves.
  var step: Double { binding.step / 100 }

  func update(_ conditions: Conditions) {
    unavailableReason = conditions.unavailableReason(for: binding)
    if case .keys(let written) = binding.action {
      chords = try? written.resolved(in: conditions.keyboardLayout)
    }
    group = binding.action.level.flatMap {
      LightGroup(conditions.choice(for: $0).members, $0, for: binding.name)
    }
  }

  /// How often a discrete action is due for an event; negative for movement in reverse. Without a
  /// `repeatDistance` in millimetres, it is due once in each gesture. A retraction winds back all that fired.
  func firings(for event: ActionEvent, every repeatDistance: Double? = nil) -> Int {
    guard binding.kind.isContinuous else { return event.isFirst ? 1 : 0 }
    if event.isRetracted { return -progress.fired }
    return progress.firings(for: event, every: repeatDistance, after: binding.hasReach ? binding.reach : nil)
  }
}
