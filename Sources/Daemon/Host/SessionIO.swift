import Config
import Linux

/// Connects to the system bus, and passes what logind and the orientation sensor report on to the daemon.
final class SessionIO {
  private static let logind = "org.freedesktop.login1"
  private static let sessions = "/org/freedesktop/login1/session"
  /// iio-sensor-proxy, which the service follows without claiming the accelerometer. The proxy updates the
  /// orientation only while another program has a claim, as a desktop does when it auto-rotates.
  private static let sensor = Endpoint("net.hadess.SensorProxy", "/net/hadess/SensorProxy")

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

  func readSeat() { post(.seat(.sessionChanged(Seat.session))) }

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
    bus.onSignal(from: Self.sensor.service, matching: "member='PropertiesChanged'") { [unowned self] in
      sense($0.dropFirst().first?["AccelerometerOrientation"])
    }
    bus.follow(Self.sensor.service) { [weak self] in self?.askRotation() }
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

  /// Reads the orientation. Newer versions of iio-sensor-proxy send signals only to clients with a claim, so
  /// the daemon also asks at each touch.
  func askRotation() {
    guard bus?.isOwned(Self.sensor.service) == true else { return }
    bus?.property("AccelerometerOrientation", of: Self.sensor) { [weak self] in self?.sense($0) }
  }

  private func sense(_ orientation: BusValue?) {
    if let name = orientation?.text { post(.rotationSensed(ScreenRotation(orientation: name))) }
  }
}
