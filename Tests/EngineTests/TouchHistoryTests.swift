import CEventCodes
import Config
import Engine
import Gestures
import Multitouch
import TestSupport
import Testing
import Text

private func hand(at start: Double, heading: Double = 60, x: Double = 40) -> [Finger] {
  .row(
    landing: [start, start, start + 20], until: start + 300, velocity: .heading(heading), from: start, x: x)
}

private func remembered(_ fingers: [Finger], on hardware: Hardware = .pad) -> [[InputEvent]] {
  recordings(of: hardware.events(fingers), on: hardware.description)
}

/// In millimetres.
private func places(in events: [InputEvent]) -> [Double] {
  events.filter { $0.type == EV_ABS && [ABS_X, ABS_MT_POSITION_X].contains($0.code) }.map {
    Double($0.value) / 20
  }
}

@Test(arguments: Hardware.all) func aRememberedTouchReplaysAsItWent(hardware: Hardware) throws {
  let settings = try Settings(toml: Settings.table("tap", "tap", fingers: 3))
  // The second lands exactly where the first lifted, so the kernel does not repeat its place.
  let thumb = [Finger(0...2900, x: 20, y: 78)]
  let tap = [Finger].row(landing: [0, 0, 0], until: 70)
  for fingers in [
    hand(at: 0), hand(at: 0, heading: 0), thumb + hand(at: 2500, heading: 0), tap + hand(at: 1001),
  ] {
    let live = Outcome(hardware.events(fingers), on: hardware.description, settings: settings)
    let replayed = remembered(fingers, on: hardware).map {
      Outcome($0, on: hardware.description, settings: settings)
    }
    #expect(replayed.flatMap { $0["touch"].map(\.sentence) } == live["touch"].map(\.sentence))
    #expect(!replayed.isEmpty && replayed.last?.levels == live.levels)
  }
}

@Test func onlyTheLastFiveTouchesOfThreeFingersAreKept() {
  let scroll = [Finger].row(landing: [9000, 9000], until: 9300, velocity: .heading(0), from: 9000)
  let hands = (0..<7).flatMap { hand(at: Double($0) * 1001, heading: 0, x: 30 + Double($0)) }
  #expect(remembered(hands + scroll).map { places(in: $0).min() } == [32, 33, 34, 35, 36])
  var palm = Finger(9000...9300, x: 5, y: 70)
  palm.isPalm = true
  #expect(
    remembered(scroll + [palm, Finger(0...3000, x: 5, y: 5, velocity: .heading(90, speed: 20))]).isEmpty)
}

@Test func nothingIsKeptOfWhatOneFingerDidBeforeOrAfter() throws {
  let earlier = [Finger].row(landing: [0, 0], until: 70, x: 1)
  // It crosses the pad at 10 mm a second, and two more join it half way.
  let pointer = Finger(200...10_000) { Vector(x: 20 + $0 / 100, y: 20) }
  let joining = [Finger(5000...5200, x: 65, y: 60), Finger(5000...5200, x: 75, y: 60)]
  let kept = places(in: try #require(remembered(earlier + [pointer] + joining).first))
  #expect((59.5...60.5).contains(kept.min() ?? 0) && (76.5...77.5).contains(kept.max() ?? 0))
}

@Test func aTouchThatNeverEndsKeepsItsStartInWholeFrames() throws {
  let endless = (0..<3).map { index in
    Finger(0...30_000) {
      Vector(x: 40 + 17 * Double(index) + $0 / 1000, y: 20 + abs($0.remainder(dividingBy: 1000)) / 12)
    }
  }
  let events = try #require(remembered(endless).first)
  #expect((ms(5000)...ms(20_000)).contains(try #require(events.last).time))
  #expect(Outcome(events, on: Hardware.pad.description).claims == 1)
}

@Test func aReportNamesNobody() {
  let owner = Redactor.owner(inDeviceName: "Zoë Li’s Magic Trackpad") ?? ""
  let redactor = Redactor([
    ("max", "USER"), ("/home/max", "~"), ("CC2917J", "SERIAL"), (owner, "USER"), ("0003", "SERIAL"),
  ])
  #expect(
    redactor.redact("Max's pad a4:C3:f0:85:ac:2d cc2917j in /home/max/x, maximum of Zoë Li’s")
      == "USER's pad ADDRESS SERIAL in ~/x, maximum of USER’s")
  #expect(redactor.redact(toml: "[device.\"max\"]\nmax = 90\n") == "[device.\"USER\"]\nmax = 90\n")
  #expect(redactor.redact(evemu: "N: max\nE: 0.1 0003 0 0\n") == "N: USER\nE: 0.1 0003 0 0\n")
}
