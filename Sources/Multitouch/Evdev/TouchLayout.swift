import CEventCodes
import Gestures

/// The way in which a device reports fingers, worked out once from its description.
package struct TouchLayout: Sendable {
  /// The protocol with which a device reports the positions of its contacts.
  package enum Reporting: Sendable {
    /// Each contact has a slot (multitouch protocol B).
    case slots
    /// All contacts are listed anew in each frame (multitouch protocol A).
    case lists
    /// Only one position is real. This is a single-touch device, or a semi-MT device whose slots hold a
    /// bounding box.
    case onePosition
  }

  /// The most slots that are read, so that a set of slots fits in 64 bits. Drivers fill the lowest free slot,
  /// so ten fingers never go beyond this limit.
  package static let slotLimit = 64
  /// The number of slots that a protocol A device is given, as in mtdev.
  private static let listSlots = 10
  /// The share of the pressure range from which libinput takes a contact for a touch.
  private static let touchShare = 0.12

  package let kind: Surface.Kind
  package let reporting: Reporting
  package let slotCount: Int
  /// The most fingers that the device can count.
  package let countedFingers: Int
  /// Whether the whole touchpad is a button (`INPUT_PROP_BUTTONPAD`).
  let isClickpad: Bool
  /// Whether the device's contacts are only hovering while `BTN_TOUCH` is up.
  let needsTouchButton: Bool
  /// The `ABS_PRESSURE` from which the device counts as touched even without `BTN_TOUCH`.
  let touchPressure: Double
  let hasDistance: Bool
  /// The maxima of `ABS_MT_TOUCH_MAJOR` and `ABS_MT_PRESSURE`. A value is infinite if the device lacks that
  /// axis.
  let greatestSizeAndPressure: SIMD2<Float>
  /// The clone's `ABS_MT_` axes, without `ABS_MT_SLOT` and `ABS_MT_TRACKING_ID`.
  package let contactAxes: AxisSet
  /// The clone's axes that belong to no slot, such as `ABS_X` and `ABS_PRESSURE`.
  package let pointerAxes: AxisSet
  /// The buttons that the clone supports.
  let buttons: ButtonSet
  /// The device's keys that are not buttons, such as the home key below a touchscreen.
  let keys: Set<EventCode>

  package init(_ device: DeviceDescription, kind: Surface.Kind) {
    self.kind = kind
    let slots = device.hasContacts ? device.axes[ABS_MT_SLOT] : nil
    let isList = device.hasContacts && slots == nil
    slotCount = isList ? Self.listSlots : slots.map { min(max(Int($0.maximum) + 1, 1), Self.slotLimit) } ?? 0
    let isBox = device.properties.contains(INPUT_PROP_SEMI_MT) && device.axes[ABS_X] != nil
    reporting = isList ? .lists : slotCount == 0 || isBox ? .onePosition : .slots
    let toolCount = (EventCodes.fingerCounts.lastIndex { device.has(key: $0) } ?? 0) + 1
    countedFingers = max(toolCount, slotCount)
    isClickpad = device.properties.contains(INPUT_PROP_BUTTONPAD)
    needsTouchButton = device.has(key: BTN_TOUCH) && (kind == .touchpad || slotCount == 0)
    touchPressure =
      device.axes[ABS_PRESSURE].map { max(Double($0.minimum) + Self.touchShare * $0.span, 1) }
      ?? .infinity
    hasDistance = device.axes[ABS_MT_DISTANCE] != nil
    greatestSizeAndPressure = SIMD2(
      [ABS_MT_TOUCH_MAJOR, ABS_MT_PRESSURE].map { axis in
        device.axes[axis].flatMap { $0.maximum > 0 ? Float($0.maximum) : nil } ?? .infinity
      })

    let clone = device.clone(as: kind)
    let axes = clone.axes.keys
    contactAxes = AxisSet(axes.filter { EventCodes.contactAxes.contains($0) && $0 != ABS_MT_TRACKING_ID })
    pointerAxes = AxisSet(axes.filter { $0 < ABS_MT_SLOT })
    buttons = ButtonSet(clone.codes[EV_KEY] ?? [])
    keys = device.keys
  }

  /// The most fingers that the device can locate.
  package var locatedFingers: Int { reporting == .onePosition ? 1 : slotCount }
}
