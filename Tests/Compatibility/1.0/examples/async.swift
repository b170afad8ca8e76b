// swift-format-ignore-file
import Gestures

let drag = Gesture("drag", DragRecognizer(fingers: 1, along: .horizontal))
let events = drag.events.values(capacity: 3)
let arbiter = try Arbiter(on: Surface(.touchpad, width: 100, height: 60), gestures: [drag])
for step in 0...50 {
  arbiter.receive(Frame(at: .zero + .milliseconds(10 * step), contacts: [Contact(id: 1, x: Double(step), y: 30)]))
}
arbiter.receive(Frame(at: .zero + .seconds(1)))

for try await event in events {
  print(event.phase, event.translation.x)
  if event.phase == .ended { break }
}
// Prints: began 0.0
// Prints: changed 47.0
// Prints: ended 47.0
