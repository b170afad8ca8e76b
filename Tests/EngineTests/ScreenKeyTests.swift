import CEventCodes
import Gestures
import Multitouch
import TestSupport
import Testing

private let functionKeys = Array(KEY_F1...KEY_F6)

private func screen(with keys: [EventCode]) -> DeviceDescription {
  var screen = Hardware.screen.description
  screen.codes[EV_KEY]?.formUnion(keys)
  return screen
}

@Test func onlyKeysThatTypeMakeAScreenAKeyboard() {
  #expect(screen(with: functionKeys + [KEY_LEFTMETA]).ungrabbableReason == nil)
  for key in [KEY_A, KEY_1, KEY_KP0] { #expect(screen(with: [key]).ungrabbableReason != nil) }
}

/// The times cover the rest before the touch, its landings, its wait, the drag and the rest after it.
@Test(arguments: Array(stride(from: 3.0, to: 700, by: 35)))
func aScreensKeyReachesTheDesktopAtOnceWhateverTheFingersDo(pressedAt: Double) {
  let hand = [Finger].row(landing: [100, 114, 128], until: 600, velocity: .heading(0, speed: 40), from: 150)
  let strokes = [(pressedAt, 1), (pressedAt + 21, 0)].map { InputEvent(at: ms($0), EV_KEY, KEY_LEFTMETA, $1) }
  let keyFrames = strokes.flatMap { [$0, .report(at: $0.time)] }
  let events = (Hardware.screen.events(hand) + keyFrames).sorted { $0.time < $1.time }
  let outcome = Outcome(events, on: screen(with: functionKeys + [KEY_LEFTMETA]))
  #expect(outcome.desktop.buttons == strokes)
  #expect(outcome.level > 500 && outcome.desktop.isUntouched)
}
