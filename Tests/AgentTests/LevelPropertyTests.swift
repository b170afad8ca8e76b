import Daemon
import Gestures
import Lights
import Linux
import TestSupport
import Testing
import Wire

/// Everything that can carry a level to a light.
private enum Writer: CaseIterable {
  case sysfs, keyboard, plasma, gnome49, gnome48, ddcutil, roundingDdcutil
}

/// A light's controller, the agent's real adapter for one writer, and a model of the desktop or monitor behind it.
private final class Rig {
  /// The level that the hardware has.
  private(set) var level: Int
  /// Each level that the hardware has had since this was last emptied.
  var history: [Int] = []
  private(set) var scale: LevelScale
  private(set) var light: Light
  private let writer: Writer
  private let session: Session
  private var controller: LightController

  /// Starts at the level nearest to `start` that the writer can set.
  init(_ writer: Writer, maximum: Int, settings: LightSettings, start: Int) throws {
    self.writer = writer
    let names: [Writer: Set<String>] = [
      .plasma: ["org.kde.plasmashell", "org.kde.ScreenBrightness"],
      .gnome49: ["org.gnome.Shell", "org.gestured.Shell", "org.gnome.Shell.Brightness"],
      .gnome48: ["org.gnome.Shell", "org.gnome.SettingsDaemon.Power"],
    ]
    let isMonitor = writer == .ddcutil || writer == .roundingDdcutil
    light = Light(name: "panel", kind: settings.kind, maximum: maximum)
    if isMonitor { light = Light(offeredAs: "ddc-DP-1", maximum: maximum) }
    session = try Session(owning: names[writer] ?? []) {
      $0.objects["ScreenBrightness"] = ["DisplaysDBusNames": .list([.text("display0")])]
      $0.objects["display0"] = ["IsInternal": .flag(true), "MaxBrightness": .int(10000)]
      $0.methods["GetBrightness"] = { _ in
        [.double(0), .int(Self.gnomeLowest(maximum)), .int(maximum), .flag(true)]
      }
      let step = writer == .roundingDdcutil ? max(maximum / 20, 1) : 1
      $0.hardware.monitors = [4: .init(connector: "card1-DP-1", level: 0, maximum: maximum, step: step)]
    }
    session.panel = light
    session.need(RequiredControls(monitors: isMonitor))
    var lights = [light]
    if !isMonitor { _ = session.offer?.extend(&lights, usesDesktop: true) }
    light = lights[0]
    scale = LevelScale(light, settings)
    controller = LightController(light)
    level = start
    modelDesktop()
    _ = read()
    _ = write(start)
    settle(start, isRising: true)
  }

  /// Carries out one gesture, until the light is at rest.
  func perform(_ requests: [LightController.Request]) {
    var groupState = GroupDimmingState()
    // The agent reads a monitor again once its level is a minute old.
    if light.isSlow {
      session.wait(61_000)
      session.need(RequiredControls(monitors: true))
    }
    history = [level]
    for request in requests {
      controller.submit(request, in: &groupState)
      repeat {
        if let due = controller.deadline, due > session.now {
          session.wait(due.seconds(since: session.now) * 1000 + 1)
        }
        while let step = controller.nextStep(at: session.now) {
          switch step {
          case .read: controller.didRead(read(), in: &groupState)
          case .write(let wanted):
            let found = write(wanted)
            controller.didWrite(found ?? wanted, succeeded: found != nil, in: &groupState)
          case .settle(let final, let isRising): settle(final, isRising: isRising)
          case .announceTarget, .show: break
          }
          history.append(level)
        }
      } while controller.deadline != nil
    }
  }

  /// The level at the bottom of GNOME's slider, from mutter's `meta_backlight_sysfs_new` and gsd's `gsd-backlight.c`.
  private static func gnomeLowest(_ maximum: Int) -> Int { maximum < 99 ? 0 : max(maximum / 100, 1) }

  /// Makes the bus answer as KWin or GNOME Shell does.
  private func modelDesktop() {
    let (maximum, lowest) = (light.maximum, Self.gnomeLowest(light.maximum))
    session.objects["display0"]?["Brightness"] = .int(0)
    session.methods["SetBrightness"] = { [unowned self] arguments in
      if let value = arguments[0].int {
        session.objects["display0"]?["Brightness"] = .int(value)
        level = Int((1 + Double((maximum - 1) * value) / 10000).rounded())
      } else if let position = arguments[0].double {
        session.methods["GetBrightness"] = { _ in
          [.double(position), .int(lowest), .int(maximum), .flag(true)]
        }
        level = Int(Double(lowest) + Double(maximum - lowest) * position)
      }
      return []
    }
  }

  private var isThroughAgent: Bool { ![.sysfs, .keyboard, .gnome48].contains(writer) }

  private func ask(_ value: Int?) -> Int? {
    let answer = session.request(value, of: light.isSlow ? light.name : nil, outOf: light.maximum)
    if light.isSlow { level = session.hardware.monitors[4]?.level ?? level }
    return if case .done(let found) = answer { found } else { nil }
  }

  private func read() -> Int? { isThroughAgent ? ask(nil) : level }

  private func write(_ wanted: Int) -> Int? {
    guard !isThroughAgent else { return ask(wanted) }
    level = wanted
    return wanted
  }

  /// GNOME 48 is told the final level in whole percents, and writes that back.
  private func settle(_ final: Int, isRising: Bool?) {
    guard writer == .gnome48 else { return }
    session.objects["Power"] = [:]
    session.agent?.handle(
      .level(
        Level(
          light: "backlight", name: light.name, value: final, maximum: light.maximum, percent: 50,
          isFinal: true, isRising: isRising)))
    session.wait(0)
    guard let percent = session.objects["Power"]?["Brightness"]?.int else { return }
    let lowest = Self.gnomeLowest(light.maximum)
    level = lowest + (percent * (light.maximum - lowest) + 50) / 100
  }
}

@Test(arguments: Writer.allCases)
private func aDragNeverMovesAgainstTheFingersAndTwoTogglesEndWhereTheyBegan(writer: Writer) throws {
  let reported = [1, 2, 3, 7, 15, 100, 255, 937, 7500, 19393, 24000, 65535, 96000, 120_000]
  for seed in 0..<120 {
    var random = Seeded(seed)
    let drawn =
      seed < 4 * reported.count ? reported[seed / 4] : random.whole(1...random.pick([300, 120_000]))
    // DDC has 16 bits for a level.
    let maximum = writer == .ddcutil || writer == .roundingDdcutil ? min(drawn, 65535) : drawn
    var settings = LightSettings(writer == .keyboard ? .keyboard : .backlight)
    settings.minimum = [settings.minimum, 0, 0.1, 12.5][seed % 4]
    settings.curve = random.pick(LightSettings.Curve.allCases)
    let floor = max(Int((Double(maximum) * settings.minimum / 100).rounded(.up)), writer == .keyboard ? 0 : 1)
    let start = random.pick([floor, min(floor + 1, maximum), maximum, random.whole(floor...maximum)])
    let rig = try Rig(writer, maximum: maximum, settings: settings, start: start)
    let context: Comment = "seed \(seed): \(maximum) levels from \(start), min \(settings.minimum)"

    for _ in 0..<3 {
      let before = rig.level
      rig.perform([.toggle(LightSwitch(), rig.scale)])
      let between = rig.level
      rig.perform([.toggle(LightSwitch(), rig.scale)])
      #expect(rig.level == before, context)
      #expect(between != before || maximum < 3, context)
      #expect(between > 0 || writer == .keyboard, context)

      let sign = random.pick([1.0, -1.0])
      let moves = (0..<random.whole(1...5)).map { _ in sign * random.number(0.01...random.pick([0.2, 3, 40]))
      }
      let drag: [LightController.Request] =
        [.beginDimming(rig.scale)] + moves.map { .follow($0, travel: 60, rig.scale) } + [.endDimming]
      rig.perform(random.chance(0.8) ? drag : [.step(sign * random.number(0.001...0.2), rig.scale)])
      #expect(zip(rig.history, rig.history.dropFirst()).allSatisfy { Double($1 - $0) * sign >= 0 }, context)
      #expect(rig.level > 0 || writer == .keyboard, context)
    }
  }
}
