import Engine
import Gestures
import LinuxIO

/// Shows the level with what the desktop has. One call is under way at a time, and the newest level wins.
final class Indicator {
  /// A thirtieth of a second.
  private static let interval = Duration.microseconds(33_334)
  /// Milliseconds for which a notification stays.
  private static let lifetime = 1500

  private static let plasma = Bus.Endpoint("org.kde.plasmashell", "/org/kde/osdService", "org.kde.osdService")
  private static let notifications = Bus.Endpoint(
    "org.freedesktop.Notifications", "/org/freedesktop/Notifications")
  /// What each service's presence means, in order. GNOME Shell takes no outside indicator, and its tray
  /// would only fill with notifications that show no level.
  private static let signs: [(service: String, indicator: AgentConfig.Indicator)] = [
    (plasma.service, .plasma), ("org.gnome.Shell", .none), ("org.erikreider.swayosd-server", .swayosd),
  ]

  var choice = AgentConfig.Indicator.auto
  private let bus: Bus?
  private let children: Children
  private var timer: EventLoop.Timer?
  private var pending: Level?
  private var last: Level?
  private var isBusy = false
  private var nextCall = Instant.zero
  private var notification: UInt32 = 0

  init(bus: Bus?, children: Children, on loop: EventLoop) {
    (self.bus, self.children) = (bus, children)
    timer = loop.timer { [unowned self] in showPending() }
    for sign in Self.signs { bus?.follow(sign.service) }
  }

  func show(_ level: Level) {
    // A drag that changed nothing still shows where the level stands.
    if level.percent != last?.percent || level.isKeyboard != last?.isKeyboard { pending = level }
    last = level.isFinal ? nil : level
    showPending()
  }

  private func showPending() {
    guard !isBusy, let level = pending else { return }
    guard Instant.now >= nextCall else {
      timer?.due = nextCall
      return
    }
    (pending, isBusy, nextCall) = (nil, true, .now + Self.interval)
    present(level) { [unowned self] in
      isBusy = false
      showPending()
    }
  }

  private func present(_ level: Level, done: @escaping () -> Void) {
    let icon = level.isKeyboard ? "keyboard-brightness-symbolic" : "display-brightness-symbolic"
    let sensed = Self.signs.first { bus?.owned.contains($0.service) == true }?.indicator ?? .notification
    switch (choice == .auto ? sensed : choice, bus) {
    case (.swayosd, _):
      // Its bus interface changes between releases; its command does not.
      children.start(
        ["swayosd-client", "--custom-progress", "\(Double(level.percent) / 100)", "--custom-icon", icon],
        onExit: done)
    case (.plasma, let bus?):
      bus.call(
        Self.plasma, level.isKeyboard ? "keyboardBrightnessChanged" : "brightnessChanged",
        [.int(level.percent)]
      ) { _ in done() }
    case (.notification, let bus?):
      // The id alone replaces the last one. mako 1.7 crashes if it also gets x-canonical-private-synchronous.
      let hints = BusValue.dictionary(["value": .int(level.percent), "transient": .flag(true)])
      let title = "\(level.isKeyboard ? "Keyboard light" : "Brightness") \(level.percent)%"
      let arguments = [
        .text("gestured"), .unsigned(notification), .text(icon), .text(title), .text(""), .list([]), hints,
        .int(Self.lifetime),
      ]
      bus.call(Self.notifications, "Notify", arguments) { [unowned self] in
        notification = UInt32(clamping: $0?.first?.int ?? 0)
        done()
      }
    default: done()
    }
  }
}
