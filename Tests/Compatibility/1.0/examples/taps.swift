// swift-format-ignore-file
import Gestures

let tap = Gesture("tap", TapRecognizer())
let doubleTap = Gesture("double tap", TapRecognizer(count: 2))
tap.on(.ended) { print("tap at \($0.location.x) mm") }
doubleTap.on(.ended) { print("double tap at \($0.location.x) mm") }

// A single tap waits for a double tap without being told to.
let arbiter = try Arbiter(on: Surface(.touchpad, width: 100, height: 60), gestures: [tap, doubleTap])

for (start, x) in [(0.0, 20.0), (0.2, 21.0), (1.0, 70.0)] {
  let time = Instant.zero + .seconds(start)
  arbiter.receive(Frame(at: time, contacts: [Contact(id: 1, x: x, y: 30)]))
  arbiter.receive(Frame(at: time + .milliseconds(60)))
}
// With no frame to come, the clock must be moved by hand. A real program sets a timer for the deadline.
while let deadline = arbiter.deadline { arbiter.advance(to: deadline) }
// Prints: double tap at 21.0 mm
// Prints: tap at 70.0 mm
