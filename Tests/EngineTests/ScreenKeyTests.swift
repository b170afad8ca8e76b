import Gestures
import Multitouch
import TestSupport
import Testing

private let (meta, letterA): (UInt16, UInt16) = (125, 30)
private let functionKeys: [UInt16] = Array(59...64)

private func screen(with keys: [UInt16]) -> DeviceDescription {
  var screen = Hardware.screen.description
  screen.codes[EventType.key]?.formUnion(keys)
  return screen
}

@Test func onlyKeysThatTypeMakeAScreenAKeyboard() {
  #expect(screen(with: functionKeys + [meta]).ungrabbableReason == nil)
  for key in [letterA, 2, 82] { #expect(screen(with: [key]).ungrabbableReason != nil) }
}

/// The times cover the rest before the touch, its landings, its wait, the drag and the rest after it.
@Test(arguments: Array(stride(from: 3.0, to: 700, by: 35)))
func aScreensKeyReachesTheDesktopAtOnceWhateverTheFingersDo(pressedAt: Double) {
  let hand = [Finger].row(landing: [100, 114, 128], until: 600, velocity: .heading(0, speed: 40), from: 150)
  let strokes = [(pressedAt, 1), (pressedAt + 21, 0)].map { InputEvent(at: ms($0), EventType.key, meta, $1) }
  let keyFrames = strokes.flatMap { [$0, .report(at: $0.time)] }
  let events = (Hardware.screen.events(hand) + keyFrames).sorted { $0.time < $1.time }
  let outcome = Outcome(events, on: screen(with: functionKeys + [meta]))
  #expect(outcome.desktop.buttons == strokes)
  #expect(outcome.level > 500 && outcome.desktop.isUntouched)
}
