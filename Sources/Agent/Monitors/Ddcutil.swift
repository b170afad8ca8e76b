import Gestures
import Lights
import Linux

/// Runs the ddcutil program, one command at a time, and parses its output. ddcutil has no timeout of its own,
/// so this class kills a command that takes too long.
final class Ddcutil {
  /// A monitor that `ddcutil detect` lists.
  struct Display: Equatable {
    let bus: Int
    /// The monitor's DRM connector without the card's prefix, such as `DP-1`, if ddcutil knows the connector.
    let connector: String?
  }

  /// The feature code of the brightness in the Monitor Control Command Set.
  private static let brightness = "10"
  /// The timeout for a read or write. ddcutil waits up to 3 s for another program's lock on the bus, and the
  /// exchange itself takes a fraction of a second.
  private static let exchangeLimit = Duration.seconds(5)
  /// The timeout for `ddcutil detect`, which tries each bus in turn, up to ten times.
  private static let searchLimit = Duration.seconds(30)

  private let hardware: any HardwareAccess
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private var timer: (any Timer)?
  private var child: (any Child)?
  private var done: ((String?) -> Void)?

  init(_ hardware: any HardwareAccess, _ scheduler: any Scheduler, _ warnings: Warnings) throws(SystemError) {
    self.hardware = hardware
    self.scheduler = scheduler
    self.warnings = warnings
    timer = try scheduler.timer { [unowned self] in
      child?.kill()
      finish(nil)
    }
  }

  /// Whether a command is still in progress.
  var isBusy: Bool { done != nil }

  /// Passes the external monitors to `done`, whether or not they support DDC, or nil if the search failed.
  func detect(done: @escaping ([Display]?) -> Void) {
    run(["detect", "--terse"], within: Self.searchLimit) { done($0.map(Self.displays)) }
  }

  func read(bus: Int, done: @escaping ((level: Int, maximum: Int)?) -> Void) {
    run(["--bus", "\(bus)", "getvcp", Self.brightness, "--terse"], within: Self.exchangeLimit) {
      done($0.flatMap(Self.level))
    }
  }

  /// Sets a monitor's brightness. Some monitors round the level, which ddcutil's verification treats as a
  /// failure, and ddcutil 2.2.0 (in Debian 13) verifies in spite of `--noverify`. So a failed write still
  /// counts as a success if the monitor is near the requested level afterwards.
  func write(_ level: Int, bus: Int, done: @escaping (Bool) -> Void) {
    let arguments = ["--bus", "\(bus)", "setvcp", Self.brightness, "\(level)", "--noverify"]
    run(arguments, within: Self.exchangeLimit) { [unowned self] output in
      guard output == nil else { return done(true) }
      read(bus: bus) { reading in
        done(
          reading.map { abs($0.level - level) <= LightController.slowTolerance(outOf: $0.maximum) } ?? false)
      }
    }
  }

  private func run(_ arguments: [String], within limit: Duration, done: @escaping (String?) -> Void) {
    // A ddcutil process that is stuck in the kernel survives being killed. Start no other while it exists,
    // because the next one would get stuck too.
    guard child == nil else { return done(nil) }
    do {
      child = try hardware.ddcutil(arguments) { [weak self] output in
        self?.child = nil
        self?.finish(output)
      }
    } catch {
      warnings.set("ddcutil", "\(error); install it to dim external monitors")
      return done(nil)
    }
    warnings.set("ddcutil", nil)
    self.done = done
    timer?.due = scheduler.now + limit
  }

  private func finish(_ output: String?) {
    timer?.due = nil
    done.take()?(output)
  }

  /// Parses the output of `ddcutil detect`, in which each display has a heading and indented lines. Laptop
  /// panels appear among the "Invalid" displays, and are skipped.
  private static func displays(in output: String) -> [Display] {
    var blocks: [[Substring]] = []
    for line in output.split(whereSeparator: \.isNewline) {
      if line.first?.isWhitespace == false { blocks.append([]) }
      if !blocks.isEmpty { blocks[blocks.count - 1] += line.split(whereSeparator: \.isWhitespace) }
    }
    return blocks.compactMap { words in
      guard let node = words.first(where: { $0.hasPrefix("/dev/i2c-") }),
        let bus = Int(node.dropFirst("/dev/i2c-".count))
      else { return nil }
      let connector = words.drop { !$0.hasSuffix("connector:") }.dropFirst().first
        .map { String($0.drop { $0 != "-" }.dropFirst()) }.flatMap { $0.isEmpty ? nil : $0 }
      let lacksDDC = words.first == "Invalid" && connector.map(Connectors.isPanel) == false
      return words.first == "Display" || lacksDDC ? Display(bus: bus, connector: connector) : nil
    }
  }

  /// Parses the line `VCP 10 C LEVEL MAXIMUM`. The level is clamped, because some monitors report a level
  /// above their maximum.
  private static func level(in output: String) -> (level: Int, maximum: Int)? {
    let lines = output.split(whereSeparator: \.isNewline).map { $0.split(separator: " ") }
    guard
      let words = lines.first(where: { $0.count == 5 && $0.starts(with: ["VCP", brightness[...], "C"]) }),
      let level = UInt16(words[3]), let maximum = UInt16(words[4]), maximum > 0
    else { return nil }
    return (Int(min(level, maximum)), Int(maximum))
  }
}
