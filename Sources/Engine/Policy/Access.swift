import Config

/// How the service uses a touch device: whether it ignores, observes or grabs the device.
package enum Access: Equatable, Sendable {
  /// The device is left to the desktop, for the given reason.
  case ignore(String)
  /// The device is left to the desktop, because its gestures need a grab that is impossible. The text says
  /// why.
  case needsGrab(String)
  /// The service reads the device through libinput, while the desktop reads the device too.
  case observe
  /// The device is grabbed, and the desktop reads a clone. `forwardingReason` is set while no gesture can
  /// act, and says why.
  case grab(forwardingReason: String?)

  /// Decides how to use a device. A device is first grabbed when a gesture can act. The device then keeps its
  /// clone even while no gesture can act, since each new clone makes the desktop rebuild its device list and
  /// reapply its settings.
  package init(to device: DeviceTraits, _ settings: Settings, _ conditions: Conditions, hasClone: Bool) {
    guard !settings.ignores(device.name) else {
      self = .ignore("the config ignores it")
      return
    }
    let profile = settings.profile(for: device.name, kind: device.surface.kind)
    let mayGrab = profile.suppress != false
    var planned = device
    planned.source = mayGrab && device.ungrabbableReason == nil ? .grabbed : .libinput
    let reasons = planned.bindings(in: profile).map(conditions.unavailableReason)
    guard let first = reasons.first else {
      planned.source = mayGrab ? .grabbed : .libinput
      if let obstacle = device.ungrabbableReason, !planned.bindings(in: profile).isEmpty {
        self = .needsGrab("its gestures work only if gestured can filter its touches, but \(obstacle)")
        return
      }
      let reason = "no gesture that it can make is enabled"
      // If only a personal file disabled the gestures, the clone stays, because the system's gestures return
      // with the next user.
      let isKept = settings.isPersonal && hasClone && mayGrab && device.ungrabbableReason == nil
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
