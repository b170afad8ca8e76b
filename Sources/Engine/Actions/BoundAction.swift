import Config
import Gestures
import Lights

/// A binding's action on one device, and what it has done so far in the current gesture.
final class BoundAction {
  /// The minimum millimetres of travel for an action's whole range on a touchscreen, where the whole arm
  /// moves. Large screens use half their width or height instead.
  private static let screenTravel = 100.0

  let binding: Binding
  let device: String
  /// The millimetres of travel that cover the action's whole range.
  let travel: Double
  let firstPhase: Phase
  /// A copy of the binding's `needsConsent`, so that a press allocates nothing.
  let needsConsent: Bool
  private(set) var unavailableReason: String?
  /// The action's chords in the present keyboard layout; nil if it has none, or the layout lacks a character.
  private(set) var chords: Action.Chords?
  /// The lights, or the volume, that the action can change.
  private(set) var group: LightGroup?
  /// The lights that the current drag changes. The drag keeps these lights even if better ones appear.
  var dimmed: LightGroup?
  var progress: Progress

  init(_ binding: Binding, device: String, on surface: Surface) {
    self.binding = binding
    self.device = device
    needsConsent = binding.needsConsent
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

  /// The signed fraction of the range by which a one-shot gesture changes the level.
  var step: Double { binding.step / 100 }

  func update(_ conditions: Conditions) {
    unavailableReason = conditions.unavailableReason(for: binding)
    chords = try? conditions.chords(of: binding)?.resolved(in: conditions.keyboardLayout)
    group = binding.action.level.flatMap {
      LightGroup(conditions.choice(for: $0).members, $0, for: binding.name)
    }
  }

  /// Returns how many times a discrete action fires for an event, as a negative number for movement in
  /// reverse. Without a `repeatDistance` in millimetres, the action fires once in each gesture. A retracted
  /// gesture reverses all of its firings.
  func firings(for event: ActionEvent, every repeatDistance: Double? = nil) -> Int {
    guard binding.kind.isContinuous else { return event.isFirst ? 1 : 0 }
    if event.isRetracted { return -progress.fired }
    return progress.firings(for: event, every: repeatDistance, after: binding.hasReach ? binding.reach : nil)
  }
}
