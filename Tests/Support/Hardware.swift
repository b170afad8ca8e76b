import CEventCodes
import Gestures
import Multitouch

/// A simulated device of 130 by 80 mm, and the events that its driver would send.
package struct Hardware: Sendable {
  package var slots = 5
  package var isScreen = false
  package var isSemiMultitouch = false
  /// Units in a millimetre.
  package var resolution = 20
  /// Milliseconds between frames.
  package var interval = 7.0
  /// Fills slots from the top and counts tracking ids down, as no result may depend on either.
  package var isRenumbered = false
  /// Leaves a freed slot empty for one frame, before it goes to a finger that was only counted.
  package var restsFreedSlots = false

  package static let pad = Hardware()
  package static let threeSlotPad = Hardware(slots: 3)
  package static let twoSlotPad = Hardware(slots: 2)
  package static let semiMultitouchPad = Hardware(slots: 2, isSemiMultitouch: true)
  package static let screen = Hardware(slots: 10, isScreen: true)
  package static let all = [pad, twoSlotPad, semiMultitouchPad, screen]

  package var description: DeviceDescription {
    var device = DeviceDescription()
    device.name = isScreen ? "Test screen" : "Test pad"
    device.properties =
      isScreen ? [INPUT_PROP_DIRECT] : isSemiMultitouch ? [INPUT_PROP_SEMI_MT] : [INPUT_PROP_BUTTONPAD]
    device.codes[EV_KEY] = Set(
      [BTN_TOUCH] + (isScreen ? [] : EventCodes.fingerCounts + [BTN_LEFT, BTN_0]))
    let range = { (size: Int) in
      AxisRange(minimum: 0, maximum: Int32(size * resolution), resolution: Int32(resolution))
    }
    device.axes = [
      ABS_X: range(130), ABS_Y: range(80), ABS_MT_POSITION_X: range(130),
      ABS_MT_POSITION_Y: range(80), ABS_MT_TOUCH_MAJOR: range(80),
    ]
    for (axis, maximum) in [
      (ABS_MT_SLOT, slots - 1), (ABS_MT_TRACKING_ID, 65535), (ABS_MT_TOOL_TYPE, 2),
      (ABS_MT_DISTANCE, 1),
    ] {
      device.axes[axis] = AxisRange(minimum: 0, maximum: Int32(maximum))
    }
    return device
  }

  /// Like the kernel, it sends only what changed. `presses` are the times for which a button is held.
  package func events(_ fingers: [Finger], presses: [ClosedRange<Double>] = [], button: EventCode = BTN_LEFT)
    -> [InputEvent]
  {
    var (events, owners) = ([InputEvent](), [Int?](repeating: nil, count: slots))
    var (known, currentSlot) = ([Int: Int32](), -1)
    for time in fingers.frameTimes(every: interval) {
      let start = events.count
      func send(_ type: EventCode, _ code: EventCode, _ value: Int, slot: Int? = nil) {
        let key = (slot ?? 99) << 16 | Int(type) << 12 | Int(code)
        guard
          known.updateValue(Int32(value), forKey: key) ?? (code == ABS_MT_TRACKING_ID ? -1 : 0)
            != Int32(value)
        else { return }
        if let slot, slot != currentSlot {
          events.append(InputEvent(at: ms(time), EV_ABS, ABS_MT_SLOT, Int32(slot)))
        }
        currentSlot = slot ?? currentSlot
        events.append(InputEvent(at: ms(time), type, code, Int32(value)))
      }
      func send(position finger: Int, _ x: EventCode, _ y: EventCode, slot: Int? = nil) {
        let point = fingers[finger].path(time)
        send(
          EV_ABS, x, Int((min(max(point.x, 0), 130) * Double(resolution)).rounded()), slot: slot)
        send(
          EV_ABS, y, Int((min(max(point.y, 0), 80) * Double(resolution)).rounded()), slot: slot)
      }
      let down = fingers.indices.filter { fingers[$0].isDown(at: time) }.sorted {
        (fingers[$0].down.lowerBound, $0) < (fingers[$1].down.lowerBound, $1)
      }
      let mayAssign = !restsFreedSlots || owners.allSatisfy { $0.map(down.contains) ?? true }
      owners = owners.map { $0.flatMap { down.contains($0) ? $0 : nil } }
      for finger in down where mayAssign && !owners.contains(finger) {
        if let slot = isRenumbered ? owners.lastIndex(of: nil) : owners.firstIndex(of: nil) {
          owners[slot] = finger
        }
      }
      for (slot, finger) in owners.enumerated() {
        send(
          EV_ABS, ABS_MT_TRACKING_ID, finger.map { isRenumbered ? 65535 - $0 : $0 } ?? -1,
          slot: slot)
        guard let finger else { continue }
        send(position: finger, ABS_MT_POSITION_X, ABS_MT_POSITION_Y, slot: slot)
        send(EV_ABS, ABS_MT_TOUCH_MAJOR, Int(fingers[finger].size) * resolution, slot: slot)
        send(EV_ABS, ABS_MT_TOOL_TYPE, fingers[finger].isPalm ? 2 : 0, slot: slot)
        send(EV_ABS, ABS_MT_DISTANCE, fingers[finger].isHovering ? 1 : 0, slot: slot)
      }
      let count = down.count { !fingers[$0].isHovering }
      send(EV_KEY, BTN_TOUCH, count > 0 ? 1 : 0)
      for (index, code) in EventCodes.fingerCounts.enumerated() where !isScreen {
        send(EV_KEY, code, index + 1 == min(count, 5) ? 1 : 0)
      }
      send(EV_KEY, button, presses.contains { $0.contains(time) } ? 1 : 0)
      if let oldest = down.first { send(position: oldest, ABS_X, ABS_Y) }
      if events.count > start { events.append(.report(at: ms(time))) }
    }
    return events
  }
}
