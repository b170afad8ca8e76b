import Gestures
import Lights
import Linux
import Wire

/// Controls one external monitor's brightness over DDC. The level is read ahead of time and cached, so that a
/// gesture never waits for a slow read.
final class Monitor: Control {
  /// How old the cached level may be when a touch begins before it is read again. Only the monitor's own
  /// buttons or another program can make the level stale, and each read occupies the I2C bus.
  private static let cacheLifetime = Duration.seconds(60)
  /// After this many failed writes in a row, the monitor counts as not answering. The number covers one level
  /// and the service's two retries.
  private static let failureLimit = 3
  /// The delays before each new read of a monitor that has stopped answering. Together they cover the time
  /// that a monitor takes to wake from standby.
  private static let delays: [Duration] = [.seconds(2), .seconds(4), .seconds(8)]

  /// The interval is zero because `set` limits the rate itself: a write may start long after its request.
  let interval = Duration.zero
  let display: Ddcutil.Display
  let name: String
  private let ddcutil: Ddcutil
  private let scheduler: any Scheduler
  private let onChange: () -> Void
  /// The monitor's highest level. The value is nil before the first read, and 0 while the monitor does not
  /// answer.
  private var maximum: Int? { didSet { if maximum != oldValue { onChange() } } }
  private var level = 0
  /// The level that the service last learned, which may differ from the monitor's current level.
  private var reportedLevel = 0
  private var nextRead = Instant.zero
  private var failures = 0
  private var nextWrite = Instant.zero
  private var retry: Retry?
  private var writeTimer: (any Timer)?
  /// A write that is deferred because it came too soon after the last one, or while the bus was in use.
  private var deferredWrite: (() -> Void)?

  init(
    _ display: Ddcutil.Display, named name: String, through ddcutil: Ddcutil, _ scheduler: any Scheduler,
    onChange: @escaping () -> Void
  ) throws(SystemError) {
    self.display = display
    self.name = name
    self.ddcutil = ddcutil
    self.scheduler = scheduler
    self.onChange = onChange
    retry = try Retry(after: Self.delays, scheduler) { [unowned self] in refresh(urgently: true) }
    writeTimer = try scheduler.timer { [unowned self] in deferredWrite.take()?() }
  }

  var offeredControl: AgentCapabilities.Control? {
    maximum.flatMap { AgentCapabilities.Control(name, maximum: $0) }
  }

  /// Reads the monitor's level. Unless `urgently` is true, a recent reading is kept instead.
  func refresh(urgently: Bool) {
    guard !ddcutil.isBusy, urgently || scheduler.now >= nextRead else { return }
    nextRead = scheduler.now + Self.cacheLifetime
    ddcutil.read(bus: display.bus) { [self] reading in
      level = reading?.level ?? level
      failures = 0
      maximum = reading?.maximum ?? 0
      if reading == nil {
        retry?.schedule()
      } else {
        retry?.cancel()
        retry?.reset()
      }
      deferredWrite.take()?()
    }
  }

  func read(outOf range: Int, done: @escaping (Int?) -> Void) {
    reportedLevel = level
    done(range == maximum ? level : nil)
  }

  func set(_ wanted: Int, outOf range: Int, showing: Bool, done: @escaping (Int?) -> Void) {
    guard !ddcutil.isBusy, scheduler.now >= nextWrite else {
      deferredWrite = { [unowned self] in set(wanted, outOf: range, showing: showing, done: done) }
      writeTimer?.due = ddcutil.isBusy ? nil : nextWrite
      return
    }
    guard range == maximum, level == reportedLevel else { return read(outOf: range, done: done) }
    nextWrite = scheduler.now + LightController.slowInterval
    ddcutil.write(wanted, bus: display.bus) { [self] succeeded in
      failures = succeeded ? 0 : failures + 1
      if succeeded {
        level = wanted
        reportedLevel = wanted
      }
      if failures == Self.failureLimit { maximum = 0 }
      done(succeeded ? wanted : nil)
      deferredWrite.take()?()
    }
  }
}
