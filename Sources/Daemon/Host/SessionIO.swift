import Formats
import Linux

/// Connects to the system bus, and passes what logind reports on to the daemon.
final class SessionIO {
  private static let logind = "org.freedesktop.login1"
  private static let sessions = "/org/freedesktop/login1/session"

  let upower = UPower()
  private let loop: EventLoop
  private var bus: Bus?
  private var seat: Seat?
  private var post: Post = { _ in }

  init(on loop: EventLoop) { self.loop = loop }

  func listen(_ post: @escaping Post) throws(SystemError) {
    self.post = post
    seat = try Seat(on: loop) { [unowned self] in readSeat() }
    readSeat()
  }

  /// The record of allowed users is read too, because an id in it may have passed to a new account.
  func readSeat() {
    post(.seat(.allowedUsersRead(AllowedUsers.read())))
    post(.seat(.sessionChanged(Seat.session)))
  }

  func connect() {
    bus = try? Bus(isSystem: true, on: loop)
    guard let bus else { return post(.seat(.busLost)) }
    bus.onSignal(from: Self.logind, matching: "member='PrepareForSleep'") { [post] in
      post(.sleep($0 == [.flag(true)]))
    }
    bus.onSignal(from: Self.logind, matching: "member='PropertiesChanged',path_namespace='\(Self.sessions)'")
    { [post] in
      if $0.dropFirst().first?["LockedHint"] != nil { post(.seat(.lockMayHaveChanged)) }
    }
    upower.connect(to: bus) { [post] in post(.hardwareChanged(isUinput: false)) }
    bus.onConnection(
      made: { [post] in post(.seat(.busConnected)) }, lost: { [post] in post(.seat(.busLost)) })
  }

  func askLock(of session: String) {
    let endpoint = Endpoint(Self.logind, Bus.path(Self.sessions, session), Self.logind + ".Session")
    bus?.property("LockedHint", of: endpoint) { [post] hint in
      post(.seat(.lockHint(session: session, isLocked: hint.map { $0 == .flag(true) })))
    }
  }
}
