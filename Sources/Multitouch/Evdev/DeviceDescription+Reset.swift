import CEventCodes

// These frames are written into a device's own event node, to correct the state of its other readers, such as
// the desktop's libinput.
//
// The kernel never repeats a value, and a grab hides every change from the other readers. When the grab ends,
// even through a crash, those readers still hold the values that they saw before the grab began.
extension DeviceDescription {
  /// The pressure that is written for an ordinary finger, as a share of the pressure range. libinput's
  /// default threshold for a touch is 0.12.
  private static let fingerPressureShare = 0.25
  /// The most pressure that is written for an ordinary finger. It is half of libinput's default threshold for
  /// a palm, which is 130 whatever the range.
  private static let fingerPressureLimit = 65.0

  /// One frame that leaves every reader of an idle device with an ordinary finger's values in each slot.
  ///
  /// A reader that kept a palm's tool type or pressure would take the next finger for a palm. The frame ends
  /// in slot 0, where the next touch begins, because the kernel does not repeat `ABS_MT_SLOT` either.
  package var slotResetEvents: [InputEvent] {
    let contactAxes = axes.filter { EventCodes.contactAxes.contains($0.key) && $0.key != ABS_MT_TRACKING_ID }
    let values = contactAxes.sorted { $0.key < $1.key }.flatMap { code, range in
      // The kernel drops an unchanged value, so the axis is set to its maximum first to make the finger's
      // value a change.
      [range.maximum, Self.fingerValue(of: code, in: range)].map { Self.event(code, $0) }
    }
    return frame(inEachSlot: values)
  }

  /// Frames that end every contact and release every key. On a device with `ABS_MT_TOOL_TYPE`, the contacts
  /// first become `MT_TOOL_PALM`, so that libinput cancels them instead of making a tap.
  package var liftEvents: [InputEvent] {
    let releases = (codes[EV_KEY] ?? []).sorted().map { InputEvent(at: .zero, EV_KEY, $0, 0) }
    return frame(inEachSlot: [Self.event(ABS_MT_TOOL_TYPE, MT_TOOL_PALM)]) + releases
      + [Self.event(ABS_PRESSURE, 0)] + frame(inEachSlot: [Self.event(ABS_MT_TRACKING_ID, -1)])
  }

  private func frame(inEachSlot events: [InputEvent]) -> [InputEvent] {
    let lastSlot =
      hasContacts ? min(axes[ABS_MT_SLOT]?.maximum ?? -1, Int32(TouchLayout.slotLimit - 1)) : -1
    return stride(from: lastSlot, through: 0, by: -1).flatMap { [Self.event(ABS_MT_SLOT, $0)] + events }
      + [.report(at: .zero)]
  }

  private static func fingerValue(of code: EventCode, in range: AxisRange) -> Int32 {
    switch code {
    case ABS_MT_POSITION_X, ABS_MT_POSITION_Y: Int32(Double(range.minimum) + range.span / 2)
    case ABS_MT_PRESSURE:
      Int32(Double(range.minimum) + min(range.span * fingerPressureShare, fingerPressureLimit))
    default: min(max(0, range.minimum), range.maximum)
    }
  }

  private static func event(_ axis: EventCode, _ value: Int32) -> InputEvent {
    InputEvent(at: .zero, EV_ABS, axis, value)
  }
}
