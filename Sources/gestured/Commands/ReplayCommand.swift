import CEventCodes
import Config
import Engine
import Lights
import Linux
import Multitouch
import Replay
import Text
import Wire

/// Runs one replay for `gestured replay` or `gestured demo`, and writes the outputs that the command line
/// asks for.
final class ReplayCommand {
  private let replay: Replay
  private let outputs: ReplayOutputs
  private lazy var console = ConsoleReporter(outputs.messages)
  private let isJSON: Bool
  /// Whether to print one line for each touch instead of every step of a gesture.
  private let isDigest: Bool
  private var timeline: Timeline?
  private var writeFailure: SystemError?

  init(_ device: DeviceDescription, settings: Settings, _ arguments: Arguments, _ outputs: ReplayOutputs) {
    self.outputs = outputs
    let sysfs = arguments.has(.sysfs) ? arguments.sysfs : nil
    replay =
      sysfs.map { Replay(device, settings: settings, lights: $0.lights(), readLevel: $0.level) }
      ?? Replay(device, settings: settings)
    replay.engine.conditions.focusAndPause = FocusAndPause(application: arguments[.app], settings)
    isJSON = arguments.has(.json)
    isDigest = !isJSON && !arguments.has(.verbose)
    timeline = outputs.picture == nil ? nil : Timeline(of: replay)
    outputs.forwarded?.write(replay.forwardedDevice.evemu)
    replay.forward = { [timeline] in
      outputs.forwarded?.write($0.evemu)
      timeline?.add(forwarded: $0)
    }
    replay.played = { [unowned self] event in
      timeline?.add(recorded: event)
      guard event.type == EV_SYN, event.code == SYN_DROPPED else { return }
      let time = event.time.seconds(since: .zero).thousandths
      let text = "events were lost at \(time) s (SYN_DROPPED), so that touch may not play as it was made"
      printEvent(.status(Status(topic: .devices, text, .warning)))
    }
    replay.engine.reports.sink { [unowned self] in printEvent($0.event) }
    replay.writeLevel = { [unowned self] level, light in
      do throws(SystemError) { try sysfs?.write(level, to: light) } catch {
        writeFailure = error
        return "\(error)"
      }
      return nil
    }
    console.clock = { "\($0.thousandths) s" }
    introduce(device)
  }

  func run(_ play: (Replay) throws -> Void) throws {
    let start = replay.brightness
    defer { outputs.messages.flush() }
    try play(replay)
    replay.finish()
    summarize(start: start)
    if let timeline { outputs.picture?.write(timeline.svg) }
    if timeline?.isCutShort == true { Log.writeNow("gestured: the picture shows only the first minute") }
    if outputs.picture != nil, timeline == nil {
      throw Failure(.unavailable, "there is nothing to draw: \(replay.unavailableReason ?? "")")
    }
    do throws(SystemError) {
      if let writeFailure { throw writeFailure }
      for file in [outputs.messages, outputs.forwarded, outputs.picture] { try file?.finish() }
    } catch { throw Failure(.cannotCreate, "\(error)") }
  }

  private func introduce(_ device: DeviceDescription) {
    let choice = replay.backlight
    let deviceLine =
      "\(device.name): " + (replay.device?.traits.summary ?? "left alone: \(replay.unavailableReason ?? "")")
    let rejections = choice.rejections.map { Status(topic: .backlight, "backlight: " + $0) }
    let exclusions = (replay.device?.exclusions ?? []).map { Status(topic: .pause, $0) }
    for status in [Status(topic: .devices, deviceLine), Status(choice)] + rejections + exclusions {
      printEvent(.status(status))
    }
  }

  private func summarize(start: Int?) {
    guard !isJSON else {
      return printEvent(.summary(claimed: replay.claims, start: start, end: replay.brightness))
    }
    let change = start.flatMap { start in replay.brightness.map { "; brightness \(start) to \($0)" } } ?? ""
    console.printLine("\(replay.claims) gesture\(replay.claims == 1 ? "" : "s") recognized" + change)
  }

  private func printEvent(_ event: Event) {
    guard event.belongs(inDigest: isDigest) else { return }
    if isJSON { outputs.messages.write(event.write) } else { console.printEvent(event) }
  }
}
