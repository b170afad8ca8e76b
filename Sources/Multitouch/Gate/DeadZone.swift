import CEventCodes
import Gestures

/// The movement that the desktop does not act on, so that undecided fingers need not be kept from it.
struct DeadZone {
  /// Millimetres. libinput begins no scroll, swipe or pinch until a finger has moved 1 mm.
  private static let padSize = 0.9

  private let layout: TouchLayout
  private let geometry: Geometry
  /// For each slot, the corners of the box round its contact's path. A pad that has one position uses the first.
  private var boxes: [(low: RawPosition, high: RawPosition)]

  init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    boxes = Array(repeating: (.zero, .zero), count: max(layout.slotCount, 1))
  }

  /// Measures from their positions in `state` the contacts that are not in `old`, or all of them if that is nil.
  ///
  /// A second finger starts the measure anew for both, as it does in libinput. A third does not, because libinput goes
  /// on judging the first two for 100 ms.
  mutating func start(at state: TouchState, after old: TouchState?, except bystanders: SlotSet) {
    var new = slots(of: state)
    if let old, fingers(of: old).subtracting(bystanders).count > 1 {
      new = new.subtracting(old.slots(continuingIn: state))
    }
    for slot in new { boxes[slot] = (position(in: slot, of: state), position(in: slot, of: state)) }
  }

  /// Follows the contacts other than `bystanders`, and returns whether all of them are still inside the zone.
  mutating func contains(_ state: TouchState, except bystanders: SlotSet) -> Bool {
    // Applications on a screen act on any motion, and so does libinput if it cannot locate every finger.
    let size = layout.kind == .touchpad && state.contactCount <= layout.locatedFingers ? Self.padSize : 0
    for slot in fingers(of: state).subtracting(bystanders) {
      let place = position(in: slot, of: state)
      boxes[slot] = (pointwiseMin(boxes[slot].low, place), pointwiseMax(boxes[slot].high, place))
      if geometry.distance(from: boxes[slot].low, to: boxes[slot].high) > size { return false }
    }
    return true
  }

  /// The slots without the contacts that hover, or that the firmware calls palms.
  private func fingers(of state: TouchState) -> SlotSet {
    guard layout.reporting != .onePosition else { return slots(of: state) }
    var fingers = state.touchingSlots(layout)
    for slot in fingers where state.slots[slot][ABS_MT_TOOL_TYPE] == MT_TOOL_PALM { fingers[slot] = false }
    return fingers
  }

  private func slots(of state: TouchState) -> SlotSet {
    guard layout.reporting == .onePosition else { return state.occupied }
    var first = SlotSet()
    first[0] = state.contactCount > 0
    return first
  }

  private func position(in slot: Int, of state: TouchState) -> RawPosition {
    layout.reporting == .onePosition ? state.pointerPosition : state.slots[slot].position
  }
}
