import Engine
import Gestures
import Multitouch
import TestSupport
import Testing

/// Frames fed to a device as the daemon feeds them, with or without the shortcut.
private final class Run {
  private(set) var messages: [String] = []
  private(set) var forwarded: [InputEvent] = []
  private(set) var shortcutFrames = 0

  init(
    _ events: [InputEvent], on hardware: Hardware, _ settings: Settings = Settings(),
    usesShortcut: Bool = true, endsRead: (Int) -> Bool = { _ in true },
    beforeFrame: (Int, Engine) -> Void = { _, _ in }
  ) throws {
    let replay = Replay(hardware.description, settings: settings)
    let device = try #require(replay.device)
    replay.engine.reports.sink { [unowned self] in messages.append(Message($0)?.json ?? "") }
    replay.forward = { [unowned self] in forwarded.append($0) }
    let ends = events.indices.filter { events[$0].isReport && (endsRead($0) || $0 == events.count - 1) }
    for (index, (previous, end)) in zip([-1] + ends, ends).enumerated() {
      beforeFrame(index, replay.engine)
      device.drainOutput { forwarded += $0 }
      events[previous + 1...end].withUnsafeBufferPointer {
        guard usesShortcut, device.shortcut.take($0) else {
          _ = device.receive($0)
          return
        }
        forwarded += $0
        shortcutFrames += 1
        if device.shortcut.isFull { device.emptyShortcut() }
      }
      device.drainOutput { forwarded += $0 }
    }
    replay.finish()
  }

  /// Each contact's whole path, as the desktop saw it.
  func paths(on hardware: Hardware) -> [String] {
    let desktop = Observer(forwarded, of: hardware.description)
    return desktop.faults + desktop.traces.map { "\($0)" }
  }
}

@Test(arguments: ["", Settings.everyGesture]) func theShortcutChangesNothing(config: String) throws {
  let settings = try Settings(toml: config)
  var shortcutFrames = 0
  for seed in 0..<120 {
    var random = Seeded(seed)
    let hardware = random.pick(Hardware.all)
    let events = hardware.events(.random(&random))
    // A daemon that has fallen behind gets several frames in one read.
    let ends = events.map { _ in seed.isMultiple(of: 2) || random.chance(0.8) }
    let quick = try Run(events, on: hardware, settings, endsRead: { ends[$0] })
    let slow = try Run(events, on: hardware, settings, usesShortcut: false, endsRead: { ends[$0] })
    #expect(quick.messages == slow.messages, "seed \(seed)")
    #expect(quick.paths(on: hardware) == slow.paths(on: hardware), "seed \(seed)")
    shortcutFrames += quick.shortcutFrames
  }
  #expect(shortcutFrames > 1000)
}

@Test(arguments: [1, 2], Hardware.all) func longMotionTakesTheShortcut(fingers: Int, hardware: Hardware)
  throws
{
  let landings = [Double](repeating: 0, count: fingers)
  let events = hardware.events(.row(landing: landings, until: 3000, velocity: .heading(0, speed: 15)))
  let run = try Run(events, on: hardware)
  #expect(run.shortcutFrames > events.count { $0.isReport } - 20)
  #expect(run.paths(on: hardware) == (try Run(events, on: hardware, usesShortcut: false).paths(on: hardware)))
}

@Test func aScreenThatTurnsInMidMotionLosesNoneOfIt() throws {
  let events = Hardware.screen.events(.row(landing: [0, 0], until: 600, velocity: .heading(30, speed: 60)))
  func run(usesShortcut: Bool) throws -> Run {
    try Run(
      events, on: .screen, usesShortcut: usesShortcut,
      beforeFrame: { if $0 == 40 { $1.sensedRotation = .half } })
  }
  let quick = try run(usesShortcut: true)
  #expect(quick.shortcutFrames > 40)
  #expect(quick.paths(on: .screen) == (try run(usesShortcut: false).paths(on: .screen)))
}
