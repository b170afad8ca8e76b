import CEventCodes
import Gestures

/// Converts a device's state into a frame of fingers in millimetres. It leaves out hovering contacts, and
/// contacts that the firmware reports as a palm or a pen.
package struct FrameReader {
  /// The share of the size or pressure range from which a contact may be a palm. libinput's default palm
  /// pressure is 130 of 255.
  private static let palmShare: Float = 0.5
  /// The width of a palm in millimetres, on a device that reports true sizes. That is twice a broad
  /// fingertip.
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

  /// Overwrites the fingers and the button state of `frame` with those in `state`. The frame's storage is
  /// reused, so nothing is allocated.
  package func read(_ state: TouchState, into frame: inout Frame) {
    var located = 0
    defer { if frame.contacts.count > located { frame.contacts.removeLast(frame.contacts.count - located) } }
    let hadUnlocatedFingers = frame.unlocatedFingers > 0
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
      let raw = SIMD2(Float(contact[ABS_MT_TOUCH_MAJOR]), Float(contact[ABS_MT_PRESSURE]))
      add(id: contact.serial, at: contact.position, sizeAndPressure: raw * palmScale, to: &frame, &located)
    }
    // When every located finger lifts at once, one that was only counted may have to wait a frame for a slot.
    if !state.occupied.isEmpty || hadUnlocatedFingers {
      frame.unlocatedFingers = count - state.occupied.count
    }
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
