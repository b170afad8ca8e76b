import Linux

/// The service may not write keyboard lights, whose files other packages fight over; UPower may.
final class UPower {
  static let keyboard = Endpoint(
    "org.freedesktop.UPower", "/org/freedesktop/UPower/KbdBacklight", "org.freedesktop.UPower.KbdBacklight")

  weak var bus: Bus?

  var isPresent: Bool { bus?.isOwned(Self.keyboard.service) == true }

  /// `done` is told why the level was not set, if it was not.
  func setKeyboardLevel(_ level: Int, done: @escaping (String?) -> Void) {
    let refusal = "UPower did not set the keyboard light; see journalctl -u upower"
    guard let bus else { return done(refusal) }
    bus.call(Self.keyboard, "SetBrightness", [.int(level)]) { done($0 == nil ? refusal : nil) }
  }
}
