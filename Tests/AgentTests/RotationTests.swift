import Agent
import Linux
import Testing
import Wire

extension Session {
  /// The rotations that the service was last told, for built-in and for external touchscreens.
  fileprivate var rotations: [Int] {
    wait(100)
    let last = said.compactMap { if case .rotation(let rotations) = $0 { rotations } else { nil } }.last
    return [last?.builtIn ?? 0, last?.external ?? 0]
  }
}

@Test(arguments: [
  (["eDP-1": 1], [270, 270]), (["DSI-1": 3, "DP-1": 0], [90, 0]), (["eDP-1": 0, "HDMI-A-1": 2], [0, 180]),
  (["DP-1": 1], [270, 270]), (["eDP-1": 7, "DP-1": 1, "DP-2": 3], [90, 0]), (["eDP-1": -1], [90, 90]),
])
func aTouchscreenTurnsWithTheOutputsOfItsKind(transforms: [String: Int], expected: [Int]) throws {
  let session = try Session()
  session.hardware.sendCompositorState(
    nil, transforms.map { DisplayOutput(name: $0.key, transform: $0.value) })
  #expect(session.rotations == expected)
  session.agent?.handle(.invitation)
  #expect(session.said.count { if case .rotation = $0 { true } else { false } } == 2)
  session.hardware.sendCompositorState(nil, [])
  #expect(session.rotations == [0, 0])
}

/// The panel's mode is 800 by 1280. The last case is GNOME 45 or older, which hides a turn in software.
@Test(arguments: [(0, 3, true, 90), (1, 0, false, 0), (1, 0, true, 270)])
func mutterAddsTheTurnOfAPanelThatIsMountedSideways(wayland: Int, crtc: Int, isWide: Bool, expected: Int)
  throws
{
  let session = try Session(owning: ["org.gnome.Mutter.DisplayConfig"])
  let size = isWide ? [1280, 800] : [800, 1280]
  let row = { (numbers: [Int]) in numbers.map(BusValue.int) }
  session.methods["GetResources"] = { _ in
    let panel = row([0, 0, 1, 0]) + [.text("DSI-1")]
    let unused = row([1, 0, -1, 0]) + [.text("DP-1")]
    let crtcs = [row([0, 0, 0, 0, 0, 0, -1, 0]), row([1, 0, 0, 0] + size + [0, crtc])]
    return [.int(1)]
      + [crtcs, [panel, unused], [row([0, 0, 800, 1280])]].map { .list($0.map(BusValue.list)) }
  }
  session.hardware.sendCompositorState(nil, [DisplayOutput(name: "DSI-1", transform: wayland)])
  session.emit("MonitorsChanged")
  #expect(session.rotations == [expected, expected])
}

@Test(
  arguments: [(nil, 1, 90), ("1.02 0 0 0 1 0", 1, 90), ("0 1 0 -1 0 1", 1, 0), ("-1 0 1 0 -1 1", 0, 90)]
    as [(String?, Float, Int)])
func x11TurnsAScreenUnlessOnlyItsCalibrationDoes(calibration: String?, mapping: Float, expected: Int) throws {
  let display = Display()
  let session = try Session { ($0.display, $0.variables) = (display, ["DISPLAY": ":0"]) }
  session.touchNodes = [
    TouchNode("event8", name: "Screen", isPad: false, isBuiltIn: true, calibration: calibration)
  ]
  display.deviceProperties[11] = [
    "Device Node": Array("/dev/input/event8\0".utf8),
    "Coordinate Transformation Matrix": bytes(ofWords: mapping.bitPattern),
  ]
  display.outputs = [("eDP1", 3)]
  #expect(session.rotations == [expected, expected])
}
