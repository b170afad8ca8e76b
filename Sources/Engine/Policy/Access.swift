import Config

/// How a touch device is to be used.
package enum Access: Equatable, Sendable {
  /// Left to the desktop, for this reason.
  case ignore(String)
  /// Left to the desktop, because its gestures need a grab that it cannot have. The reason says why not.
  case needsGrab(String)
  /// Read through libinput, while the desktop reads it too.
  case observe
  /// Grabbed, with a clone for the desktop. The reason says why no gesture can act just now.
  case grab(forwardingReason: String?)

  /// A device is first grabbed when a gesture can act, and then keeps its clone through times when none can,
  /// since each new clone makes the desktop rebuild its device list and reapply its settings.
  package init(to device: DeviceTraits, _ settings: Settings, _ conditions: Conditions, hasClone: Bool) {
    guard !settings.ignores(device.name) else {
      self = .ignore("the config ignores it")
      return
    }
    let profile = settings.profile(for: device.name, kind: device.surface.kind)
    var planned = device
    planned.source = profile.suppress && device.ungrabbableReason == nil ? .grabbed : .libinput
    let reasons = planned.bindings(in: profile).map(conditions.unavailableReason)
    guard let first = reasons.first else {
      planned.source = profile.suppress ? .grabbed : .libinput
      if let obstacle = device.ungrabbableReason, !planned.bindings(in: profile).isEmpty {
        self = .needsGrab("its gestures work only while it is grabbed: \(obstacle)")
        return
      }
      let reason = "no gesture that it can make is enabled"
      // The system's gestures return with the next user.
      let isKept = settings.isPersonal && hasClone && profile.suppress && device.ungrabbableReason == nil
      self = isKept ? .grab(forwardingReason: reason) : .ignore(reason)
      return
    }
    let reason =
      conditions.unavailableReason(for: device)
      ?? (conditions.isDryRun || reasons.contains(nil) ? nil : first)
    self =
      switch (planned.source, reason) {
      case (.grabbed, nil): .grab(forwardingReason: nil)
      case (.grabbed, _) where hasClone: .grab(forwardingReason: reason)
      case (_, let reason?): .ignore(reason)
      case (_, nil): .observe
      }
  }
}
