import CEventCodes
import Config
import Formats
import Gestures
import Multitouch
import TestSupport
import Testing

@Test(arguments: ["", Settings.everyGesture, Settings.sharedFingers])
func theForwardedStreamIsValidWhereverItIsCut(config: String)
  throws
{
  let settings = try Settings(toml: config)
  var claims = 0
  for seed in 0..<150 {
    var random = Seeded(seed)
    let (hardware, press) = (random.pick(Hardware.all), random.number(0...2000))
    let events = hardware.events(.random(&random), presses: hardware.isScreen ? [] : [press...press + 80])
    for length in [events.count, random.whole(0...events.count)] {
      let outcome = Outcome(Array(events.prefix(length)), on: hardware.description, settings: settings)
      #expect(outcome.desktop.faults == [], "seed \(seed)")
      claims += outcome.claims
    }
  }
  #expect(claims > (config == Settings.sharedFingers ? 5 : 15))
}

@Test func anUnclaimedTouchArrivesWholeAndInTime() {
  var checked = 0
  for seed in 0..<200 {
    var random = Seeded(seed)
    let (hardware, press) = (random.pick([Hardware.pad, .twoSlotPad, .screen]), random.number(0...2000))
    let events = hardware.events(.random(&random), presses: hardware.isScreen ? [] : [press...press + 80])
    let outcome = Outcome(events, on: hardware.description)
    guard outcome.claims == 0 else { continue }
    let original = Observer(events, of: hardware.description)
    #expect(outcome.desktop.traces.count == original.traces.count, "seed \(seed)")
    #expect(outcome.desktop.buttons.starts(with: original.buttons), "seed \(seed)")
    guard original.faults.isEmpty else { continue }
    checked += 1
    for (real, shown) in zip(original.traces, outcome.desktop.traces) {
      // A screen's still fingers wait for a decision. On a pad, only frames behind a held one are late.
      let isAlone = original.counts.allSatisfy { $0.fingers < 2 }
      let cap = hardware.isScreen ? (isAlone ? 160 : 2800) : isAlone ? 0 : 220
      #expect(shown.landedAt - real.landedAt <= .milliseconds(cap), "seed \(seed)")
      let lateness = (shown.liftedAt ?? .zero) - (real.liftedAt ?? .zero)
      #expect(lateness >= .zero && lateness <= .milliseconds(cap), "seed \(seed): \(lateness)")
      #expect(
        shown.points.last?.x == real.points.last?.x && shown.points.last?.y == real.points.last?.y,
        "seed \(seed)")
    }
  }
  #expect(checked > 80)
}

@Test func slotsIdsAndUnitsChangeNoGesture() throws {
  let settings = try Settings(toml: Settings.everyGesture)
  var gestures = Set<String>()
  for seed in 0..<80 {
    var random = Seeded(seed)
    var hardware = Hardware.screen
    let fingers = [Finger].random(&random)
    let plain = Outcome(hardware.events(fingers), on: hardware.description, settings: settings)
    hardware.isRenumbered = true
    let scaled = hardware.events(fingers).map { event in
      let isPosition =
        event.type == EV_ABS
        && [ABS_X, ABS_Y, ABS_MT_POSITION_X, ABS_MT_POSITION_Y].contains(event.code)
      return InputEvent(at: event.time, event.type, event.code, event.value * (isPosition ? 4 : 1))
    }
    hardware.resolution *= 4
    #expect(
      Outcome(scaled, on: hardware.description, settings: settings).ended == plain.ended, "seed \(seed)")
    gestures.formUnion(plain.ended)
  }
  #expect(gestures.count >= 5)
}

@Test func brightnessFollowsAMonotonicDragInsideItsRange() throws {
  for seed in 0..<40 {
    var random = Seeded(seed)
    let (isUp, floor, ceiling) = (random.chance(0.5), random.whole(1...40), random.whole(60...100))
    let hand = [Finger].row(
      landing: [0, 0, 0], until: 600, velocity: .heading(isUp ? 0 : 180, speed: random.number(20...120)),
      y: isUp ? 78 : 2)
    let thumb = Finger(random.number(200...400)...500, x: 10, y: 40)
    let levels = try Outcome(hand + [thumb], config: "[backlight]\nmin = \(floor)\nmax = \(ceiling)").levels
    let range: ClosedRange<Int> = floor * 10...ceiling * 10
    #expect(!levels.isEmpty && levels.allSatisfy { range.contains($0) }, "seed \(seed)")
    let steps: [Int] = zip([500] + levels, levels).map { $1 - $0 }
    #expect(steps.allSatisfy { isUp == ($0 > 0) && $0 != 0 }, "seed \(seed)")
    let alone = try Outcome(hand, config: "[backlight]\nmin = \(floor)\nmax = \(ceiling)")
    #expect(levels.last == alone.levels.last, "seed \(seed)")
  }
}

@Test func aRecordingSurvivesPrintingAndParsing() throws {
  for seed in 0..<12 {
    var random = Seeded(seed)
    let hardware = random.pick(Hardware.all)
    let events = hardware.events(.random(&random))
    for text in [
      hardware.description.evemu + events.map(\.evemu).joined(), libinputRecord(hardware.description, events),
    ] {
      let recording = try Recording(LineReader(bytes: Array(text.utf8)))
      var read: [InputEvent] = []
      try recording.play { read.append($0) }
      #expect(recording.description == hardware.description && read == events, "seed \(seed)")
    }
  }
}

@Test(arguments: Fuzz.allCases) func mutatedInputIsSurvived(target: Fuzz) {
  let seeds = target.seeds
  for seed in 0..<(target == .events ? 1500 : 200) {
    var random = Seeded(seed)
    var bytes = random.pick(seeds)
    for _ in 0..<random.whole(0...(target == .events ? 40 : 3)) {
      let (index, byte) = (
        random.whole(0...bytes.count - 1),
        random.chance(0.5) ? UInt8(random.whole(0...255)) : random.pick(bytes)
      )
      if random.chance(0.7) {
        bytes[index] = byte
      } else {
        bytes.insert(contentsOf: [byte, random.pick(bytes)], at: index)
      }
    }
    #expect(target.faults(in: bytes) == [], "seed \(seed)")
  }
}
