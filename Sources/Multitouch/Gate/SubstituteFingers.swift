import CEventCodes
import Gestures

/// The three contacts that the desktop sees in place of a four-finger swipe.
///
/// They are made up, because three of the real fingers would not do: real fingers spread, drop out, and lift one by
/// one, which the desktop could take for a pinch, a scroll or pointing. These land together, keep their distance, and
/// lift together.
package struct SubstituteFingers {
  /// The path of the centre of the real fingers, in millimetres on the device's surface.
  package struct Path {
    let start: Vector
    let end: Vector

    package init(from start: Vector, to end: Vector) { (self.start, self.end) = (start, end) }
  }

  /// The millimetres that each contact lies to the right of the centre. The contacts lie closer than real fingers do,
  /// so that they stay on the surface, and so that libinput takes none of them for a thumb.
  private static let offsets = SIMD4<Double>(-8, 8, 0, 4)
  /// The frames in which the contacts land, and those in which they then make up the hand's earlier travel.
  private static let (landingSteps, catchUpSteps) = (2, 6)

  private let layout: TouchLayout
  private let geometry: Geometry
  package private(set) var state: TouchState
  /// The path of the swipe that is being shown, or nil if there is none.
  private var path: Path?
  /// How many steps `catchUp` has taken in this swipe.
  private var stepsTaken = 0

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    state = TouchState(layout)
  }

  /// Whether a device can show a swipe of three fingers, and tell one of four. libinput reports no swipe on a pad
  /// that locates only one finger.
  package static func canBeShown(on layout: TouchLayout) -> Bool {
    layout.reporting == .slots && layout.slotCount >= 2 && layout.countedFingers >= 4
  }

  /// Whether a swipe has begun, and its contacts have not been lifted yet.
  package var hasSwipe: Bool { path != nil }

  /// Takes the swipe's path so far. The contacts of a new swipe get the pressure and size of a finger on `device`.
  package mutating func follow(_ path: Path, like device: TouchState) {
    defer { self.path = path }
    guard hasSwipe else { return prepare(like: device) }
    if stepsTaken == Self.landingSteps + Self.catchUpSteps { move(to: path.end) }
  }

  /// Takes one step of landing the contacts at the start of the path and bringing them to its end. Returns false, and
  /// changes nothing, once they have caught up with the real fingers.
  package mutating func catchUp() -> Bool {
    guard let path, stepsTaken < Self.landingSteps + Self.catchUpSteps else { return false }
    stepsTaken += 1
    // On a pad, a fourth contact is down for one frame, which makes libinput give up on a tap. Movement alone would
    // not, because libinput ignores the movement of three fingers on some Synaptics pads until the time for a tap is up.
    setCount(stepsTaken == 1 && layout.kind == .touchpad ? 4 : 3)
    let share = Double(max(stepsTaken - Self.landingSteps, 0)) / Double(Self.catchUpSteps)
    move(to: path.start + (path.end - path.start) * share)
    return true
  }

  package mutating func lift() {
    path = nil
    state.liftAll()
  }

  private mutating func prepare(like device: TouchState) {
    stepsTaken = 0
    state.assign(device, layout)
    let model = typicalFinger(of: device)
    for slot in state.slots.indices.prefix(Self.offsets.scalarCount) {
      state.slots[slot] = model
      // The device's own serial numbers are positive, so no real contact can seem to continue one of these.
      state.slots[slot].serial = slot - Self.offsets.scalarCount
    }
  }

  /// Returns the contact of median pressure and size, which libinput is least likely to take for a hover or a palm.
  private func typicalFinger(of device: TouchState) -> Slot {
    var fingers = device.touchingSlots(layout)
    for slot in fingers where device.slots[slot][ABS_MT_TOOL_TYPE] == MT_TOOL_PALM { fingers[slot] = false }
    func firmness(_ slot: Int) -> (Int32, Int32, Int) {
      (device.slots[slot][ABS_MT_PRESSURE], device.slots[slot][ABS_MT_TOUCH_MAJOR], slot)
    }
    let median = fingers.first { slot in
      fingers.count(where: { firmness($0) < firmness(slot) }) == fingers.count / 2
    }
    return median.map { device.slots[$0] } ?? Slot()
  }

  private mutating func setCount(_ count: Int) {
    state.occupied = SlotSet(rawValue: 1 << min(count, layout.slotCount) - 1)
    if state.buttons.fingerCount > 0 { state.buttons.fingerCount = count }
  }

  private mutating func move(to centre: Vector) {
    for slot in state.occupied {
      let place = geometry.surface.nearest(to: centre + Vector(x: Self.offsets[slot], y: 0))
      if let position = geometry.rawPosition(of: place) { state.slots[slot].position = position }
    }
    state.pointerPosition = state.slots[0].position
  }
}
