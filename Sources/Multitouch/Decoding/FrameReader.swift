import CEventCodes
import Gestures

/// Picks the contacts that may be fingers out of a device's state: not what hovers, and not what the firmware calls a palm or pen.
package struct FrameReader {
  /// The least that a palm has of the range of sizes or pressures. libinput's default pressure is 130 of 255.
  private static let palmShare: Float = 0.5
  /// Millimetres across a palm, on a device whose sizes are true: twice a broad fingertip.
  private static let palmSize = 25.0

  private let layout: TouchLayout
  private let geometry: Geometry
  private let palmScale: SIMD2<Float>

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
    let palm = layout.greatestSizeAndPressure * Self.palmShare
    palmScale = 1 / SIMD2(min(palm.x, Float(Self.palmSize / geometry.unit.x)), palm.y)
  }

  /// Overwrites the fingers and the button of `frame`, reusing its storage.
  package func read(_ state: TouchState, into frame: inout Frame) {
    var located = 0
    defer { if frame.contacts.count > located { frame.contacts.removeLast(frame.contacts.count - located) } }
    frame.unlocatedFingers = 0
    frame.isButtonDown = !state.buttons.isDisjoint(with: .physical)
    guard state.isTouched(layout) else { return }
    let count = state.contactCount
    guard layout.reporting != .onePosition else {
      if count > 0 { add(id: 0, at: state.pointerPosition, sizeAndPressure: .zero, to: &frame, &located) }
      frame.unlocatedFingers = max(count - 1, 0)
      return
    }
    for slot in state.touchingSlots(layout) {
      let contact = state.slots[slot]
      let tool = contact[ABS_MT_TOOL_TYPE]
      guard tool != MT_TOOL_PALM, tool != MT_TOOL_PEN else { continue }
      let sizeAndPressure = SIMD2(
        Float(contact[ABS_MT_TOUCH_MAJOR]), Float(contact[ABS_MT_PRESSURE]))
      add(
        id: contact.serial, at: contact.position, sizeAndPressure: sizeAndPressure * palmScale, to: &frame,
        &located)
    }
    if !state.occupied.isEmpty { frame.unlocatedFingers = count - state.occupied.count }
  }

  private func add(
    id: Int, at raw: RawPosition, sizeAndPressure: SIMD2<Float>, to frame: inout Frame, _ located: inout Int
  ) {
    let position = geometry.position(of: raw)
    var contact = Contact(id: id, x: position.x, y: position.y)
    contact.sizeAndPressure = sizeAndPressure
    if located < frame.contacts.count {
      frame.contacts[located] = contact
    } else {
      frame.contacts.append(contact)
    }
    located += 1
  }
}
