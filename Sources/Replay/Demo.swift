import Gestures
import Multitouch

/// A built-in recording: three fingers land one after another while they move, drag up, and come part of
/// the way back.
package enum Demo {
  /// Device units in a millimetre.
  private static let resolution: Int32 = 20
  /// Microseconds between frames.
  private static let frameTime: Int64 = 7000
  /// The frames in which the fingers land. The last is 49 ms late, which without a gate starts a scroll.
  private static let landings = [0, 0, 7]
  private static let turningFrame = 55
  private static let lastFrame = 80
  /// Device units in a frame, about 80 mm a second.
  private static let speed = 11

  /// A touchpad of 110 by 70 mm.
  package static var device: DeviceDescription {
    var pad = DeviceDescription()
    pad.name = "Demo touchpad"
    pad.properties = [0, Property.buttonPad]
    pad.codes[EventType.key] = Set(Button.fingerCounts + [Button.left, Button.touch])
    let (x, y) = (
      AxisRange(minimum: 0, maximum: 110 * resolution, resolution: resolution),
      AxisRange(minimum: 0, maximum: 70 * resolution, resolution: resolution)
    )
    pad.axes = [Absolute.x: x, Absolute.y: y, Absolute.contactX: x, Absolute.contactY: y]
    pad.axes[Absolute.slot] = AxisRange(minimum: 0, maximum: 4)
    pad.axes[Absolute.trackingID] = AxisRange(minimum: 0, maximum: 65535)
    return pad
  }

  package static var events: [InputEvent] {
    (0...lastFrame).flatMap { frame in
      let time = Instant(microseconds: Int64(frame) * frameTime)
      let y = 60 * resolution - Int32(speed * (turningFrame - abs(turningFrame - frame)))
      let isEdge = landings.contains(frame) || frame == lastFrame
      var axes: [(UInt16, Int32)] = []
      let fingers = landings.indices.filter { landings[$0] <= frame }.map(Int32.init)
      for finger in fingers {
        axes.append((Absolute.slot, finger))
        if isEdge { axes.append((Absolute.trackingID, frame == lastFrame ? -1 : finger)) }
        axes += [(Absolute.contactX, (38 + 17 * finger) * resolution), (Absolute.contactY, y)]
      }
      let count = frame == lastFrame ? 0 : fingers.count
      let keys =
        Button.fingerCounts.enumerated().map { ($0.element, $0.offset + 1 == count) } + [
          (Button.touch, count > 0)
        ]
      let presses = isEdge ? keys.map { InputEvent(at: time, EventType.key, $0, $1 ? 1 : 0) } : []
      return axes.map { InputEvent(at: time, EventType.absolute, $0, $1) } + presses + [.report(at: time)]
    }
  }
}
