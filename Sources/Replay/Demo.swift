import CEventCodes
import Config
import Gestures
import Multitouch

/// The built-in recording that `gestured demo` plays. Fingers land one after another while they move, drag,
/// and come part of the way back.
package enum Demo {
  /// The demo touchpad's resolution, in device units for each millimetre.
  private static let resolution: Int32 = 20
  /// The time between frames, in microseconds.
  private static let frameTime: Int64 = 7000
  /// The frame in which the last finger lands. That is 49 ms late, so the desktop would start a scroll if the
  /// first fingers were not held back.
  private static let lateFrame = 7
  private static let turningFrame = 55
  private static let lastFrame = 80
  /// The fingers' speed in device units for each frame, which is about 80 mm a second.
  private static let speed = 11

  /// The description of the demo's touchpad, which measures 110 by 70 mm.
  package static var device: DeviceDescription {
    var pad = DeviceDescription()
    pad.name = "Demo touchpad"
    pad.properties = [INPUT_PROP_POINTER, INPUT_PROP_BUTTONPAD]
    pad.codes[EV_KEY] = Set(EventCodes.fingerCounts + [BTN_LEFT, BTN_TOUCH])
    let x = AxisRange(minimum: 0, maximum: 110 * resolution, resolution: resolution)
    let y = AxisRange(minimum: 0, maximum: 70 * resolution, resolution: resolution)
    pad.axes = [ABS_X: x, ABS_Y: y, ABS_MT_POSITION_X: x, ABS_MT_POSITION_Y: y]
    pad.axes[ABS_MT_SLOT] = AxisRange(minimum: 0, maximum: 4)
    pad.axes[ABS_MT_TRACKING_ID] = AxisRange(minimum: 0, maximum: 65535)
    return pad
  }

  /// Returns the finger count and axis of the first drag that `settings` bind on the demo's touchpad.
  package static func drag(in settings: Settings) -> (fingers: Int, axis: Axis)? {
    settings.profile(for: device.name, kind: .touchpad).bindings.filter(\.isEnabled).compactMap {
      if case .drag(let axis) = $0.kind { (fingers: $0.fingers, axis: axis) } else { nil }
    }.first
  }

  /// Returns the events of a drag that starts upwards if `axis` is vertical, and to the right otherwise.
  package static func events(fingers: Int, along axis: Axis) -> [InputEvent] {
    let landings = (1...fingers).map { $0 == fingers && fingers > 1 ? lateFrame : 0 }
    return (0...lastFrame).flatMap { frame in
      let time = Instant(microseconds: Int64(frame) * frameTime)
      let travel = Int32(speed * (turningFrame - abs(turningFrame - frame)))
      let x = axis == .vertical ? 38 * resolution : 8 * resolution + travel
      let y = axis == .vertical ? 60 * resolution - travel : 35 * resolution
      let isLandingOrLift = landings.contains(frame) || frame == lastFrame
      var axes: [(EventCode, Int32)] = []
      let fingers = landings.indices.filter { landings[$0] <= frame }.map(Int32.init)
      for finger in fingers {
        axes.append((ABS_MT_SLOT, finger))
        if isLandingOrLift { axes.append((ABS_MT_TRACKING_ID, frame == lastFrame ? -1 : finger)) }
        axes += [(ABS_MT_POSITION_X, x + 17 * finger * resolution), (ABS_MT_POSITION_Y, y)]
      }
      let count = frame == lastFrame ? 0 : fingers.count
      let keys = zip(EventCodes.fingerCounts, 1...).map { ($0, $1 == count) } + [(BTN_TOUCH, count > 0)]
      let presses = isLandingOrLift ? keys.map { InputEvent(at: time, EV_KEY, $0, $1 ? 1 : 0) } : []
      return axes.map { InputEvent(at: time, EV_ABS, $0, $1) } + presses + [.report(at: time)]
    }
  }
}
