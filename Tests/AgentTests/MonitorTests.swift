import Gestures
import Testing
import Wire

private let needs = RequiredControls(monitors: true)

private func docked(_ prepare: (FakeHardware) -> Void = { _ in }) throws -> Session {
  let session = try Session {
    $0.hardware.monitors = [4: .init(connector: "card1-DP-1"), 7: .init(level: 9000, maximum: 7000)]
    prepare($0.hardware)
  }
  session.need(needs)
  return session
}

@Test func monitorsAreFoundAndReadAheadOfADragButOnlyIfNeeded() throws {
  let idle = try Session { $0.hardware.monitors = [4: .init()] }
  idle.hardware.plug()
  idle.wait(5000)
  #expect(idle.hardware.commands == [])

  let session = try docked()
  #expect(session.controls == ["ddc-DP-1=100", "ddc-i2c-7=7000"])
  #expect(
    session.hardware.commands == ["detect --terse", "--bus 4 getvcp 10 --terse", "--bus 7 getvcp 10 --terse"])
  #expect(session.request(nil, of: "ddc-DP-1", outOf: 100) == .done(level: 50))
  #expect(session.request(nil, of: "ddc-i2c-7", outOf: 7000) == .done(level: 7000))
  #expect(session.request(60, of: "ddc-DP-1", outOf: 100) == .done(level: 60))
  #expect(session.hardware.commands.dropFirst(3) == ["--bus 4 setvcp 10 60 --noverify"])
}

@Test func panelsPhantomsAndTheKernelsMonitorsAreLeftAlone() throws {
  let session = try docked {
    $0.ddcciBuses = [4]
    $0.monitors[1] = .init(connector: "card1-eDP-1", heading: "Invalid display")
    $0.monitors[2] = .init(connector: "card1-DP-2", heading: "Phantom display")
    $0.monitors[3] = .init(connector: "card1-HDMI-A-1", heading: "Invalid display")
  }
  #expect(session.controls == ["ddc-HDMI-A-1=0", "ddc-i2c-7=7000"])
}

@Test(arguments: [
  "VCP 10 ERR\n", "VCP 10 C 5 0\n", "VCP 10 C -5 100\n", "VCP 10 C 5 99999999\n", "", "\u{1b}[2J",
])
func aMonitorThatAnswersNonsenseIsOfferedAsMute(nonsense: String) throws {
  #expect(try docked { $0.monitors[4]?.nonsense = nonsense }.controls == ["ddc-DP-1=0", "ddc-i2c-7=7000"])
}

@Test func aMonitorThatHangsIsGivenUpAndTriedAgainLater() throws {
  let session = try docked { $0.monitors[4]?.isHanging = true }
  #expect(
    session.controls == ["ddc-i2c-7=7000"] && session.request(nil, of: "ddc-i2c-7", outOf: 7000) != .refused)
  session.wait(5000)
  #expect(session.controls.first == "ddc-DP-1=0")
  session.hardware.monitors[4]?.isHanging = false
  session.wait(60_000)
  session.need(needs)
  #expect(session.controls.first == "ddc-DP-1=100")
}

@Test func aMonitorIsMuteOnlyAfterThreeFailedWrites() throws {
  let session = try docked { $0.monitors[4]?.isDeaf = true }
  session.request(nil, of: "ddc-DP-1", outOf: 100)
  for maximum in [100, 100, 0] {
    #expect(session.request(60, of: "ddc-DP-1", outOf: 100) == .refused)
    #expect(session.controls.first == "ddc-DP-1=\(maximum)")
  }
}

@Test func aMonitorThatRoundsStaysInUseThoughDdcutilCallsEachWriteAFailure() throws {
  let session = try docked { $0.monitors[4]?.step = 5 }
  session.request(nil, of: "ddc-DP-1", outOf: 100)
  for level in [53, 58, 64, 71] {
    #expect(session.request(level, of: "ddc-DP-1", outOf: 100) == .done(level: level))
  }
  #expect(session.controls.first == "ddc-DP-1=100" && session.hardware.monitors[4]?.level == 75)
}

@Test func aLevelSetByTheMonitorsOwnButtonsIsMetThere() throws {
  let session = try docked()
  session.hardware.monitors[4]?.level = 20
  session.wait(60_000)
  session.agent?.handle(.needs(needs))
  #expect(session.request(nil, of: "ddc-DP-1", outOf: 100) == .done(level: 50))
  #expect(session.request(51, of: "ddc-DP-1", outOf: 100) == .done(level: 20))
  #expect(session.request(21, of: "ddc-DP-1", outOf: 100) == .done(level: 21))
}

@Test func aBurstOfPlugsBringsOneSearch() throws {
  let session = try docked()
  session.hardware.monitors = [5: .init(connector: "card1-DP-2")]
  for _ in 0..<5 {
    session.hardware.plug()
    session.wait(300)
  }
  session.wait(3000)
  #expect(
    session.controls == ["ddc-DP-2=100"] && session.hardware.commands.count { $0.hasPrefix("detect") } == 2)
}

@Test func aMissingDdcutilIsSaidOnce() throws {
  let session = try docked { $0.hasDdcutil = false }
  session.wait(700_000)
  session.need(needs)
  #expect(session.controls == [] && session.log.count { $0.contains("install it to dim") } == 1)
}

@Test func aMonitorThatWakesSlowlyIsBackWithinSeconds() throws {
  let session = try docked()
  session.wait(60_000)
  session.hardware.monitors[4]?.nonsense = "VCP 10 ERR\n"
  session.need(needs)
  #expect(session.controls.first == "ddc-DP-1=0")
  session.hardware.monitors[4]?.nonsense = nil
  session.wait(2500)
  #expect(session.controls.first == "ddc-DP-1=100")
}

@Test func aWriteThatWaitedForAReadDoesNotCrowdTheNext() throws {
  let session = try docked()
  session.wait(60_000)
  session.agent?.handle(.needs(needs))
  session.request(nil, of: "ddc-DP-1", outOf: 100)
  for level in [51, 52] { #expect(session.request(level, of: "ddc-DP-1", outOf: 100) == .done(level: level)) }
  #expect(session.hardware.writeTimes[1] >= session.hardware.writeTimes[0] + .milliseconds(500))
}
