import CAllocations
import Config
import Engine
import Gestures
import Glibc
import Linux
import Multitouch
import Replay
import TestSupport
import Wire

/// An endless touch, fed to the engine a frame at a time as the daemon feeds it.
struct Workload {
  enum Touch: String, CaseIterable {
    case pointing, scrolling, dragging
    /// Three fingers that tremble, so that every recognizer stays undecided and the gate holds.
    case resting
    /// Four fingers that the desktop gets as three.
    case swiping

    var fingers: Int {
      switch self {
      case .pointing: 1
      case .scrolling: 2
      case .dragging, .resting: 3
      case .swiping: 4
      }
    }
  }

  /// Frames in one sweep down and up again.
  private static let period = 140

  private var engine: Engine
  private let device: Device.ID
  private var frames: [[InputEvent]] = [[]]
  private var played = 0
  /// Whether a write is late now and then, which makes the gate catch up.
  var isStalling = false
  private var prepared: [[InputEvent]] = []

  /// `hasListener` also writes each report as JSON, as for a client of the socket.
  init(_ touch: Touch, bindings: Int = 1, on hardware: Hardware = .pad, hasListener: Bool = false) throws {
    let extras = (1..<max(bindings, 1)).map { index in
      let others = (0..<index).map { $0 == 0 ? "brightness" : "g\($0)" }
      return Settings.table("g\(index)", "drag", fingers: 3, "repeat = 5\nsimultaneous_with = \(others)")
    }
    let replay = Replay(hardware.description, settings: try Settings(toml: extras.joined()))
    guard let traits = replay.device?.traits else { throw SystemError("use the simulated device") }
    engine = Engine(settings: replay.engine.settings)
    engine.conditions.lights = Replay.virtualLights
    if touch == .swiping { engine.conditions.focusAndPause.needsThreeFingers = [traits.surface.kind] }
    device = engine.add(traits)
    let (reach, cycle) = (touch == .resting ? 0.4 : 20, Double(Self.period) * hardware.interval)
    let fingers = (0..<touch.fingers).map { index in
      Finger(0...3 * cycle) {
        Vector(
          x: 40 + 17 * Double(index) + sin($0 * 20 * .pi / cycle) / 4,
          y: 40 + reach * sin($0 * 2 * .pi / cycle))
      }
    }
    for event in hardware.events(fingers) {
      frames[frames.count - 1].append(event)
      if event.isReport { frames.append([]) }
    }
    guard hasListener else { return }
    var line: [UInt8] = []
    engine.reports.sink {
      line.removeAll(keepingCapacity: true)
      $0.event.write(to: &line)
    }
  }

  /// Makes the next frames, so that their making is not measured.
  mutating func prepare(frames count: Int) {
    prepared = (played..<played + count).map { number in
      frames[number < Self.period ? number : Self.period + number % Self.period].map {
        InputEvent(at: ms(Double(number) * 7), $0.type, $0.code, $0.value)
      }
    }
    played += count
  }

  /// Tests/Workbench/run-benchmark counts the instructions under this name.
  @inline(never)
  mutating func playPrepared() {
    for (index, frame) in prepared.enumerated() {
      let lateWrite = isStalling && index % 50 == 49 ? frame.first?.time : nil
      engine.noteWrite(to: device, at: lateWrite ?? engine.now)
      frame.withUnsafeBufferPointer { _ = engine.receive($0, from: device) }
      _ = engine.takeOutput(of: device)
      while let outputCommand = engine.nextOutputCommand() { engine.complete(Self.result(of: outputCommand)) }
      _ = engine.deadline
    }
  }

  private static func result(of outputCommand: OutputCommand) -> OutputCommand.Result {
    switch outputCommand {
    case .readLevel(let light): .read(light, level: light.maximum / 2)
    case .writeLevel(let light, let level): .wrote(light, level: level, fault: nil)
    case .pressKeys(let press): .pressed(press, fault: nil)
    }
  }
}

/// Prints the allocations in a thousand frames of each steady touch, and returns whether there were none.
func checkAllocations() throws -> Bool {
  var failed = 0
  let cases = [Hardware.pad, .twoSlotPad, .screen].flatMap { hardware in
    Workload.Touch.allCases.map { ($0, hardware) }
  }
  for (touch, hardware) in cases {
    let before = allocation_count()
    var workload = try Workload(touch, bindings: 2, on: hardware, hasListener: true)
    workload.prepare(frames: 300)
    workload.playPrepared()
    workload.prepare(frames: 1000)
    workload.isStalling = true
    let warm = allocation_count()
    workload.playPrepared()
    let count = allocation_count() - warm
    print(
      "\(touch) on \(hardware.description.name) with \(hardware.slots) slots: \(count) allocations in 1000 frames"
    )
    // Setting up allocates, so a count that stands still there means that the counter is not linked in.
    if count > 0 || warm == before { failed += 1 }
  }
  print("allocations: \(cases.count - failed) passed, \(failed) failed")
  return failed == 0
}

/// Prints the nanoseconds for a frame of each touch, as the best of several runs.
func printSpeeds() throws {
  for (touch, bindings) in [
    (Workload.Touch.pointing, 1), (.scrolling, 1), (.dragging, 1), (.dragging, 10), (.dragging, 50),
  ] {
    var workload = try Workload(touch, bindings: bindings)
    let frames = 20_000 / bindings
    let times = (0..<9).map { _ in
      workload.prepare(frames: frames)
      let start = Instant.now
      workload.playPrepared()
      return Instant.now.seconds(since: start)
    }
    print(touch, bindings, Int((times.min() ?? 0) * 1e9) / frames)
  }
}
