import Gestures
import Linux
import Wire

/// The volume of the default output, for as long as a sound server answers.
final class Volume: Control {
  /// A server answers within milliseconds. One that takes this long is given up, so that keys take its place.
  private static let timeLimit = Duration.seconds(2)
  /// The pauses before each new try. They span a restart and a slow login; after them, a touch brings the next try.
  private static let pauses: [Duration] = [
    .milliseconds(500), .seconds(1), .seconds(2), .seconds(4), .seconds(8), .seconds(16),
  ]

  /// The rise that unmutes below the first volume: a key's step, and more than lifting fingers roll back.
  private static let unmutingRise = SoundOutput.normal / 20

  /// The service's own pace suits it.
  let interval = Duration.zero
  var onChange: () -> Void = {}
  private let peripherals: any Peripherals
  private let scheduler: any Scheduler
  private var retry: Retry?
  private var watchdog: (any Timer)?
  private var isNeeded = false
  private var server: (any SoundServer)?
  private var output: SoundOutput? { didSet { if (output == nil) != (oldValue == nil) { onChange() } } }
  /// The output as the gesture found it. Its balance would be lost if each level were scaled from the last.
  private var origin: SoundOutput?
  /// The lowest level of the gesture so far.
  private var lowest = 0
  /// Takes the answer to the service's request.
  private var done: ((Int?) -> Void)?

  init(_ peripherals: any Peripherals, _ scheduler: any Scheduler) throws(SystemError) {
    self.peripherals = peripherals
    self.scheduler = scheduler
    retry = try Retry(after: Self.pauses, scheduler) { [unowned self] in connect() }
    retry?.renew()
    watchdog = try scheduler.timer { [unowned self] in hear(.lost) }
  }

  var offer: AgentCapabilities.Control? {
    output.flatMap { _ in AgentCapabilities.Control(AgentCapabilities.Control.volume, maximum: SoundOutput.normal) }
  }

  func meet(need isNeeded: Bool) {
    self.isNeeded = isNeeded
    if isNeeded { connect() } else { hear(.lost) }
  }

  func read(outOf maximum: Int, done: @escaping (Int?) -> Void) {
    guard let server else { return done(nil) }
    expect(done)
    server.askDefaultOutput { [unowned self] in
      output = $0
      setOff()
    }
  }

  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void) {
    guard let server else { return done(nil) }
    expect(done)
    // A level that suits the speakers may deafen in headphones, so a new output is met at its own.
    guard let origin, origin.name == output?.name, origin.port == output?.port else { return setOff() }
    let channels = origin.channels.map { origin.volume == 0 ? level : $0 * level / origin.volume }
    lowest = min(lowest, level)
    server.set(channels, of: origin.name, muted: muting(at: level, from: origin)) { [unowned self] in
      answer($0 ? level : nil)
    }
  }

  /// Going up unmutes. A gesture that is taken back returns to its first level, and so to silence.
  private func muting(at level: Int, from origin: SoundOutput) -> Bool? {
    guard origin.isMuted else { return nil }
    if level == origin.firstLevel { return true }
    return level > origin.firstLevel || level >= lowest + Self.unmutingRise ? false : nil
  }

  private func setOff() {
    origin = output
    lowest = output?.firstLevel ?? 0
    answer(output?.firstLevel)
  }

  private func expect(_ done: @escaping (Int?) -> Void) {
    self.done = done
    watchdog?.due = scheduler.now + Self.timeLimit
  }

  private func answer(_ level: Int?) {
    let done = done
    self.done = nil
    watchdog?.due = nil
    done?(level)
  }

  private func connect() {
    guard isNeeded, server == nil else { return }
    server = try? peripherals.connectToSound { [unowned self] in hear($0) }
  }

  private func hear(_ news: SoundNews) {
    switch news {
    case .changed:
      server?.askDefaultOutput { [unowned self] in
        retry?.renew()
        output = $0
      }
    case .lost:
      (server, origin, output) = (nil, nil, nil)
      answer(nil)
      if isNeeded { retry?.schedule() } else { retry?.cancel() }
    }
  }
}

extension SoundOutput {
  /// A muted output is said to be a hair lower than it is, so that a drag up has a level to set even at the top.
  fileprivate var firstLevel: Int { max(volume - (isMuted ? 1 : 0), 0) }
}
