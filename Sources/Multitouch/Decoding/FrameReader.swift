import Gestures

/// Picks the fingers out of a device's state: not what hovers, and not what the firmware calls a palm or pen.
package struct FrameReader {
  private let layout: TouchLayout
  private let geometry: Geometry

  package init(_ layout: TouchLayout, _ geometry: Geometry) {
    self.layout = layout
    self.geometry = geometry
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
      if count > 0 { add(id: 0, at: state.pointerPosition, to: &frame, &located) }
      frame.unlocatedFingers = max(count - 1, 0)
      return
    }
    for slot in state.touchingSlots(layout) {
      let tool = state.slots[slot][Absolute.toolType]
      guard tool != ToolType.palm, tool != ToolType.pen else { continue }
      add(id: state.slots[slot].serial, at: state.slots[slot].position, to: &frame, &located)
    }
    if !state.occupied.isEmpty { frame.unlocatedFingers = count - state.occupied.count }
  }

  private func add(id: Int, at raw: RawPosition, to frame: inout Frame, _ located: inout Int) {
    let position = geometry.position(of: raw)
    let contact = Contact(id: id, x: position.x, y: position.y)
    if located < frame.contacts.count {
      frame.contacts[located] = contact
    } else {
      frame.contacts.append(contact)
    }
    located += 1
  }
}
