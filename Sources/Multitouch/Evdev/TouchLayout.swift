import CEventCodes
import Gestures

/// How a device reports fingers, worked out once from its description.
package struct TouchLayout: Sendable {
  package enum Reporting: Sendable {
    /// Each contact has a slot (protocol B).
    case slots
    /// Contacts are listed anew in each frame (protocol A).
    case lists
    /// Only one position is real; any slots hold a bounding box (semi-MT and single-touch).
    case onePosition
  }

  /// One bit of a word for each slot. Drivers fill the lowest free slot, so ten fingers never go beyond.
  package static let slotLimit = 64
  /// Slots given to a protocol A device, as mtdev does.
  private static let listSlots = 10
  /// The share of the pressure range from which libinput takes a contact for a touch.
  private static let touchShare = 0.12

  package let kind: Surface.Kind
  package let reporting: Reporting
  package let slotCount: Int
  /// The most fingers that the device can count.
  package let countedFingers: Int
  let isClickpad: Bool
  let needsTouchButton: Bool
  /// The pressure that means a touch even without `BTN_TOUCH`.
  let touchPressure: Double
  let hasDistance: Bool
  /// The greatest size and pressure of a contact; infinite where the device does not say.
  let greatestSizeAndPressure: SIMD2<Float>
  /// The clone's axes, without the slot and the tracking id.
  let contactAxes: AxisSet
  let pointerAxes: AxisSet
  /// The clone's buttons.
  let buttons: ButtonSet
  /// The keys that are no buttons, such as the home key below a screen.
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
