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

  package static let pad = Hardware()
  package static let twoSlotPad = Hardware(slots: 2)
  package static let semiMultitouchPad = Hardware(slots: 2, isSemiMultitouch: true)
  package static let screen = Hardware(slots: 10, isScreen: true)
  package static let all = [pad, twoSlotPad, semiMultitouchPad, screen]

  package var description: DeviceDescription {
    var device = DeviceDescription()
    device.name = isScreen ? "Test screen" : "Test pad"
    device.properties =
      isScreen ? [Property.direct] : isSemiMultitouch ? [Property.semiMultitouch] : [Property.buttonPad]
    device.codes[EventType.key] = Set(
      [Button.touch] + (isScreen ? [] : Button.fingerCounts + [Button.left, 0x100]))
    let range = { (size: Int) in
      AxisRange(minimum: 0, maximum: Int32(size * resolution), resolution: Int32(resolution))
    }
    device.axes = [
      Absolute.x: range(130), Absolute.y: range(80), Absolute.contactX: range(130),
      Absolute.contactY: range(80), Absolute.contactSize: range(80),
    ]
    for (axis, maximum) in [
      (Absolute.slot, slots - 1), (Absolute.trackingID, 65535), (Absolute.toolType, 2),
      (Absolute.distance, 1),
    ] {
      device.axes[axis] = AxisRange(minimum: 0, maximum: Int32(maximum))
    }
    return device
  }

  /// Like the kernel, it sends only what changed. `presses` are the times for which a button is held.
  package func events(_ fingers: [Finger], presses: [ClosedRange<Double>] = [], button: UInt16 = Button.left)
    -> [InputEvent]
  {
    var (events, owners) = ([InputEvent](), [Int?](repeating: nil, count: slots))
    var (known, currentSlot) = ([Int: Int32](), -1)
    for time in fingers.frameTimes(every: interval) {
      let start = events.count
      func send(_ type: UInt16, _ code: UInt16, _ value: Int, slot: Int? = nil) {
        let key = (slot ?? 99) << 16 | Int(type) << 12 | Int(code)
        guard
          known.updateValue(Int32(value), forKey: key) ?? (code == Absolute.trackingID ? -1 : 0)
            != Int32(value)
        else { return }
        if let slot, slot != currentSlot {
          events.append(InputEvent(at: ms(time), EventType.absolute, Absolute.slot, Int32(slot)))
        }
        currentSlot = slot ?? currentSlot
        events.append(InputEvent(at: ms(time), type, code, Int32(value)))
      }
      func send(position finger: Int, _ x: UInt16, _ y: UInt16, slot: Int? = nil) {
        let point = fingers[finger].path(time)
        send(
          EventType.absolute, x, Int((min(max(point.x, 0), 130) * Double(resolution)).rounded()), slot: slot)
        send(
          EventType.absolute, y, Int((min(max(point.y, 0), 80) * Double(resolution)).rounded()), slot: slot)
      }
      let down = fingers.indices.filter { fingers[$0].isDown(at: time) }.sorted {
        (fingers[$0].down.lowerBound, $0) < (fingers[$1].down.lowerBound, $1)
      }
      owners = owners.map { $0.flatMap { down.contains($0) ? $0 : nil } }
      for finger in down where !owners.contains(finger) {
        if let slot = isRenumbered ? owners.lastIndex(of: nil) : owners.firstIndex(of: nil) {
          owners[slot] = finger
        }
      }
      for (slot, finger) in owners.enumerated() {
        send(
          EventType.absolute, Absolute.trackingID, finger.map { isRenumbered ? 65535 - $0 : $0 } ?? -1,
          slot: slot)
        guard let finger else { continue }
        send(position: finger, Absolute.contactX, Absolute.contactY, slot: slot)
        send(EventType.absolute, Absolute.contactSize, Int(fingers[finger].size) * resolution, slot: slot)
        send(EventType.absolute, Absolute.toolType, fingers[finger].isPalm ? 2 : 0, slot: slot)
        send(EventType.absolute, Absolute.distance, fingers[finger].isHovering ? 1 : 0, slot: slot)
      }
      let count = down.count { !fingers[$0].isHovering }
      send(EventType.key, Button.touch, count > 0 ? 1 : 0)
      for (index, code) in Button.fingerCounts.enumerated() where !isScreen {
        send(EventType.key, code, index + 1 == min(count, 5) ? 1 : 0)
      }
      send(EventType.key, button, presses.contains { $0.contains(time) } ? 1 : 0)
      if let oldest = down.first { send(position: oldest, Absolute.x, Absolute.y) }
      if events.count > start { events.append(.report(at: ms(time))) }
    }
    return events
  }
}
