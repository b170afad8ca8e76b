import Glibc
import LinuxIO

/// What logind says of the seat and of sleep.
final class Login {
  private static let service = "org.freedesktop.login1"
  private static let sessions = "/org/freedesktop/login1/session"
  /// The pause before asking again when logind gave no answer.
  private static let retryPause = Duration.seconds(5)

  /// Whether the screen is locked or a greeter has the seat. Until logind has answered, it counts as locked.
  private(set) var isLocked = false
  var onChange: () -> Void = {}
  /// Called with true before the machine sleeps, and with false after.
  var onSleep: (Bool) -> Void = { _ in }
  private let bus: Bus?
  private var seat: Seat?
  private var retry: EventLoop.Timer?

  init(on loop: EventLoop, bus: Bus?) {
    self.bus = bus
    retry = loop.timer { [unowned self] in askForLock() }
    seat = Seat(on: loop) { [unowned self] in sessionChanged() }
    bus?.onSignal("sender='\(Self.service)',member='PrepareForSleep'") { [weak self] in
      self?.onSleep($0 == [.flag(true)])
    }
    bus?.onSignal("sender='\(Self.service)',member='PropertiesChanged',path_namespace='\(Self.sessions)'") {
      [weak self] in
      if $0.dropFirst().first?["LockedHint"] != nil { self?.askForLock() }
    }
    sessionChanged()
  }

  /// The user at the seat. A greeter is nobody.
  var user: uid_t? { seat?.session.flatMap { $0.isGreeter ? nil : $0.user } }

  /// With the bus gone, a lock would go unnoticed, so the screen counts as locked from then on.
  func distrust() {
    (isLocked, retry) = (true, nil)
    onChange()
  }

  private func sessionChanged() {
    isLocked = seat?.session.map { $0.isGreeter || bus != nil } ?? false
    onChange()
    askForLock()
  }

  private func askForLock() {
    guard let session = seat?.session, !session.isGreeter else { return }
    let endpoint = Bus.Endpoint(Self.service, Bus.path(Self.sessions, session.id), Self.service + ".Session")
    bus?.property("LockedHint", of: endpoint) { [weak self] hint in
      guard let self, seat?.session?.id == session.id else { return }
      guard let hint else { return retry?.start(after: Self.retryPause) ?? () }
      isLocked = hint == .flag(true)
      onChange()
    }
  }
}
