import Agent
import Linux
import Testing
import Wire

private func listening(owning names: Set<String> = [], _ prepare: (FakeHardware) -> Void = { _ in }) throws
  -> Session
{
  let session = try Session(owning: names) { prepare($0.hardware) }
  session.need(RequiredControls(volume: true))
  return session
}

extension Session {
  @discardableResult
  fileprivate func volume(_ level: Int?) -> AgentLine.Answer? { request(level, of: "volume", outOf: 65536) }
}

@Test func theSoundServerIsLeftAloneUntilAGestureNeedsIt() throws {
  #expect(try Session().hardware.connections == 0)
  let session = try listening()
  #expect(session.controls == ["volume=65536"])
  session.need(RequiredControls())
  #expect(session.controls == [] && session.hardware.connection == nil)
  #expect(try listening { $0.outputs = [] }.controls == [])
}

@Test func theBalanceSurvivesADragThroughSilence() throws {
  let session = try listening()
  #expect(session.volume(nil) == .done(level: 30000))
  for level in [0, 40000] { #expect(session.volume(level) == .done(level: level)) }
  #expect(session.hardware.outputs[0].channels == [40000, 20000])
}

@Test(arguments: [
  ([65536], false), ([60000], true), ([60000, 60500], true), ([30000, 40000, 35000], false),
  ([30000, 65535], true), ([65536, 65535], true),
])
func goingUpUnmutesButNotALiftsRollOrAGestureTakenBack(levels: [Int], isMuted: Bool) throws {
  let session = try listening { $0.outputs = [SoundOutput(name: "a", channels: [65536], isMuted: true)] }
  #expect(session.volume(nil) == .done(level: 65535))
  for level in levels { session.volume(level) }
  #expect(session.hardware.outputs[0].isMuted == isMuted)
}

@Test func aNewOutputIsMetAtItsOwnVolume() throws {
  let session = try listening()
  session.volume(nil)
  session.hardware.outputs.insert(SoundOutput(name: "headphones", channels: [6000], isMuted: false), at: 0)
  session.hardware.connection?.onEvent(.changed)
  session.wait(10)
  #expect(session.volume(31000) == .done(level: 6000) && session.volume(6500) == .done(level: 6500))
  #expect(session.hardware.outputs.map(\.volume) == [6500, 30000])
}

@Test func soAreHeadphonesInTheSameOutputsJack() throws {
  let session = try listening()
  session.volume(nil)
  (session.hardware.outputs[0].port, session.hardware.outputs[0].channels) = (
    "analog-output-headphones", [6000]
  )
  session.hardware.connection?.onEvent(.changed)
  session.wait(10)
  #expect(session.volume(31000) == .done(level: 6000) && session.hardware.outputs[0].volume == 6000)
}

@Test func aServerThatRestartsIsFollowedButOneThatStaysAwayCostsNoWakeUps() throws {
  let session = try listening()
  session.hardware.hasSound = false
  session.hardware.connection?.onEvent(.lost)
  #expect(session.controls == [] && session.volume(100) == .refused)
  session.wait(600_000)
  #expect(session.hardware.connections == 7)
  session.hardware.hasSound = true
  session.need(RequiredControls(volume: true))
  session.hardware.connection?.onEvent(.lost)
  session.wait(600)
  #expect(session.controls == ["volume=65536"])
}

@Test func aFrozenServerIsGivenUp() throws {
  let session = try listening()
  session.hardware.isSoundFrozen = true
  #expect(session.volume(nil) == .refused && session.controls == [])
}

@Test func eachDesktopShowsTheVolumeAsAVolumeAndNoneTakesItForBrightness() throws {
  let plasma = try listening(owning: ["org.kde.plasmashell"])
  let gnome = try listening(owning: ["org.gnome.Shell", "org.gnome.Shell.Extensions", "org.gestured.Shell"])
  for session in [plasma, gnome] { session.drag([0, 20, 50, 80], light: "volume", name: "panel") }
  #expect(plasma.calls(to: "volumeChanged").last?.arguments == [.int(80), .int(100)])
  #expect(
    gnome.calls(to: "ShowLevel").last?.arguments == [.text("audio-volume-high-symbolic"), .double(0.8)])
  #expect(plasma.calls(to: "brightnessChanged").isEmpty && gnome.calls(to: "Set").isEmpty)
}
