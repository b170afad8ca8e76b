import CLinux
import Gestures
import Glibc

/// Turns libinput's touch and gesture events into frames, so that the same recognizers work with libinput as
/// with raw evdev events.
struct LibinputFingers {
  /// The number of libinput's unaccelerated units in a millimetre. That is 1000 dpi, times the factors 0.9
  /// and 0.2968 of libinput's touchpad filter.
  private static let unitsPerMillimetre = 1000 / 25.4 * 0.9 * 0.2968
  /// libinput reports how a gesture's fingers move but not where they are, so the fingers are placed on a
  /// circle with this radius in millimetres, which is that of a relaxed hand.
  private static let radius = 20.0

  private var frame = Frame(at: .zero)
  private var centre = Vector.zero
  private var scale = 1.0
  private var angle = 0.0

  /// Translates one libinput event. Returns nil for a touch event that is only part of a frame.
  mutating func translate(_ event: OpaquePointer, on surface: Surface) -> Libinput.Event? {
    let type = libinput_event_get_type(event)
    switch type {
    case LIBINPUT_EVENT_TOUCH_DOWN, LIBINPUT_EVENT_TOUCH_MOTION, LIBINPUT_EVENT_TOUCH_UP,
      LIBINPUT_EVENT_TOUCH_CANCEL:
      let touch = libinput_event_get_touch_event(event)
      let slot = Int(libinput_event_touch_get_slot(touch))
      frame.contacts.removeAll { $0.id == slot }
      guard type == LIBINPUT_EVENT_TOUCH_DOWN || type == LIBINPUT_EVENT_TOUCH_MOTION else { return nil }
      // The transformed coordinates are calibrated, and are available even for a device with no size in
      // millimetres.
      let x = libinput_event_touch_get_x_transformed(touch, 1)
      let y = libinput_event_touch_get_y_transformed(touch, 1)
      frame.contacts.append(Contact(id: slot, x: x * surface.width, y: y * surface.height))
      return nil
    case LIBINPUT_EVENT_TOUCH_FRAME:
      frame.time = Instant(
        microseconds: Int64(libinput_event_touch_get_time_usec(libinput_event_get_touch_event(event))))
      return .frame(frame)
    case LIBINPUT_EVENT_GESTURE_SWIPE_BEGIN, LIBINPUT_EVENT_GESTURE_PINCH_BEGIN,
      LIBINPUT_EVENT_GESTURE_HOLD_BEGIN:
      centre = Vector(x: surface.width / 2, y: surface.height / 2)
      scale = 1
      angle = 0
      return ring(event, isDown: true)
    case LIBINPUT_EVENT_GESTURE_SWIPE_UPDATE, LIBINPUT_EVENT_GESTURE_PINCH_UPDATE:
      let gesture = libinput_event_get_gesture_event(event)
      let step = Vector(
        x: libinput_event_gesture_get_dx_unaccelerated(gesture),
        y: libinput_event_gesture_get_dy_unaccelerated(gesture))
      centre += step * (1 / Self.unitsPerMillimetre)
      if type == LIBINPUT_EVENT_GESTURE_PINCH_UPDATE {
        scale = libinput_event_gesture_get_scale(gesture)
        angle += libinput_event_gesture_get_angle_delta(gesture) * .pi / 180
      }
      return ring(event, isDown: true)
    case LIBINPUT_EVENT_GESTURE_SWIPE_END, LIBINPUT_EVENT_GESTURE_PINCH_END, LIBINPUT_EVENT_GESTURE_HOLD_END:
      return ring(event, isDown: false)
    default: return .activity
    }
  }

  /// Returns a frame with the gesture's fingers spaced evenly on a circle, or an empty frame if the gesture
  /// has ended.
  private mutating func ring(_ event: OpaquePointer, isDown: Bool) -> Libinput.Event {
    let gesture = libinput_event_get_gesture_event(event)
    let count = isDown ? Int(libinput_event_gesture_get_finger_count(gesture)) : 0
    frame.time = Instant(microseconds: Int64(libinput_event_gesture_get_time_usec(gesture)))
    frame.contacts.removeAll(keepingCapacity: true)
    for finger in 0..<count {
      let bearing = angle + 2 * .pi * Double(finger) / Double(count)
      let position = centre + Vector(x: cos(bearing), y: sin(bearing)) * (Self.radius * scale)
      frame.contacts.append(Contact(id: finger, x: position.x, y: position.y))
    }
    return .frame(frame)
  }
}
