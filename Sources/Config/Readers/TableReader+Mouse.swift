extension TableReader {
  /// Warns of a touchscreen's gesture that keeps the virtual mouse plugged in. On a machine with no tablet-mode switch,
  /// mutter's `update_touch_mode` leaves tablet mode for any mouse.
  func warnOfMouse(on device: DeviceTable) {
    guard device.kind != .touchpad else { return }
    let place = device.kind == nil ? "if this device is a touchscreen" : "on a touchscreen"
    for name in device.ownMouseGestures {
      warn(
        about: "gesture",
        "\(name) needs a virtual mouse \(place), which ends GNOME's tablet mode on a machine with no switch for it; "
          + "bind keys instead to keep automatic rotation and the on-screen keyboard")
    }
  }
}
