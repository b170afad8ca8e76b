import Gestures
import Linux
import Wire

/// Controls the volume of the default audio output, for as long as a sound server answers.
final class Volume: Control {
  /// The timeout for a reply. A sound server normally answers within milliseconds. After the timeout the
  /// agent drops the connection, so that the service falls back to pressing the volume keys.
  private static let timeLimit = Duration.seconds(2)
  /// The delays before each attempt to reconnect. Together they cover a server's restart or a slow login.
  /// After the last delay, the next touch causes the next attempt.
  private static let delays: [Duration] = [
    .milliseconds(500), .seconds(1), .seconds(2), .seconds(4), .seconds(8), .seconds(16),
  ]

  /// How far the volume must rise from the gesture's lowest point to unmute while still below the starting
  /// volume. This is one step of a volume key, and more than fingers roll back as they lift.
  private static let unmutingRise = SoundOutput.normal / 20

  /// The interval is zero because the sound server keeps up with the service's own rate.
  let interval = Duration.zero
  var onChange: () -> Void = {}
  private let hardware: any HardwareAccess
  private let scheduler: any Scheduler
  private var retry: Retry?
  private var watchdog: (any Timer)?
  private var isNeeded = false
  private var server: (any SoundServer)?
  private var output: SoundOutput? { didSet { if (output == nil) != (oldValue == nil) { onChange() } } }
  /// The output's state at the start of the gesture. Each level is scaled from this state, because scaling
  /// from the previous level would lose the balance between the channels.
  private var origin: SoundOutput?
  /// The lowest level of the gesture so far.
  private var lowest = 0
  /// The completion handler of the service's pending request.
  private var done: ((Int?) -> Void)?

  init(_ hardware: any HardwareAccess, _ scheduler: any Scheduler) throws(SystemError) {
    self.hardware = hardware
    self.scheduler = scheduler
    retry = try Retry(after: Self.delays, scheduler) { [unowned self] in connect() }
    retry?.reset()
    watchdog = try scheduler.timer { [unowned self] in handle(.lost) }
  }

  var offeredControl: AgentCapabilities.Control? {
    output.flatMap { _ in
      AgentCapabilities.Control(AgentCapabilities.Control.volume, maximum: SoundOutput.normal)
    }
  }

  func setNeeded(_ isNeeded: Bool) {
    self.isNeeded = isNeeded
    if isNeeded { connect() } else { handle(.lost) }
  }

  func read(outOf maximum: Int, done: @escaping (Int?) -> Void) {
    guard let server else { return done(nil) }
    expect(done)
    server.askDefaultOutput { [unowned self] in
      output = $0
      beginGesture()
    }
  }

  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void) {
    guard let server else { return done(nil) }
    expect(done)
    // A level that suits the speakers may be deafening in headphones. So if the output has changed, the
    // gesture continues from the new output's own volume.
    guard let origin, origin.name == output?.name, origin.port == output?.port else { return beginGesture() }
    let channels = origin.channels.map { origin.volume == 0 ? level : $0 * level / origin.volume }
    lowest = min(lowest, level)
    server.set(channels, of: origin.name, muted: muting(at: level, from: origin)) { [unowned self] in
      answer($0 ? level : nil)
    }
  }

  /// Returns whether to mute the output, or nil to leave the mute state unchanged. Raising the volume
  /// unmutes. A cancelled gesture returns to its starting level, which mutes the output again.
  private func muting(at level: Int, from origin: SoundOutput) -> Bool? {
    guard origin.isMuted else { return nil }
    if level == origin.firstLevel { return true }
    return level > origin.firstLevel || level >= lowest + Self.unmutingRise ? false : nil
  }

  private func beginGesture() {
    origin = output
    lowest = output?.firstLevel ?? 0
    answer(output?.firstLevel)
  }

  private func expect(_ done: @escaping (Int?) -> Void) {
    self.done = done
    watchdog?.due = scheduler.now + Self.timeLimit
  }

  private func answer(_ level: Int?) {
    watchdog?.due = nil
    done.take()?(level)
  }

  private func connect() {
    guard isNeeded, server == nil else { return }
    server = try? hardware.connectToSound { [unowned self] in handle($0) }
  }

  private func handle(_ event: SoundServerEvent) {
    switch event {
    case .changed:
      server?.askDefaultOutput { [unowned self] in
        retry?.reset()
        output = $0
      }
    case .lost:
      server = nil
      origin = nil
      output = nil
      answer(nil)
      if isNeeded { retry?.schedule() } else { retry?.cancel() }
    }
  }
}

extension SoundOutput {
  /// The level at which a gesture starts. A muted output is reported one unit below its real volume, so that
  /// an upward drag has a level to set, and unmutes, even at 100%.
  fileprivate var firstLevel: Int { max(volume - (isMuted ? 1 : 0), 0) }
}
