import Linux

/// Tells MATE's power manager the level at the end of a gesture. The power manager starts from its own copy
/// of the level when it dims for idleness, when it undims, and when the power source changes.
final class MATEBrightness: DesktopBrightness {
  private static let backlight = Endpoint(
    "org.mate.PowerManager", "/org/mate/PowerManager/Backlight", "org.mate.PowerManager.Backlight")

  private let bus: any MessageBus

  init(_ bus: any MessageBus) { self.bus = bus }

  func start(onChange: @escaping () -> Void) { bus.follow(Self.backlight.service) }

  func syncLevel(_ level: FinalLevel, showing: Bool) {
    guard bus.isOwned(Self.backlight.service), let percent = level.percent(from: 0) else { return }
    // MATE writes 0% as level 0, which switches some panels off.
    bus.call(
      Self.backlight, "SetBrightness", [.unsigned(UInt32(clamping: max(percent, min(level.value, 1))))])
  }
}
