// swift-format-ignore-file
import Gestures

let left = Gesture("left", SwipeRecognizer(.left, fingers: 2))
let pinch = Gesture("pinch", PinchRecognizer())

let window = Responder<String>("window") { command in
  guard command == "close tab" else { return .passed }
  print("closing the tab")
  return .consumed
}
let page = Responder<String>("page", next: window) { $0 == "back" ? .transformed("close tab") : .passed }
page.unhandled.sink { print("nobody handles \($0)") }

let commands = Publisher.merge([
  left.events.map { _ in "back" },
  pinch.events.filter { $0.phase == .began }.map { _ in "zoom" },
])
let subscription = commands.sink { page.send($0) }

let arbiter = try Arbiter(on: Surface(.touchpad, width: 100, height: 60), gestures: [left, pinch])
for (start, secondFingersStep) in [(0, -3.0), (1000, 3.0)] {
  for step in 0..<6 {
    let fingers = [
      Contact(id: 1, x: 40 - 3 * Double(step), y: 30), Contact(id: 2, x: 60 + secondFingersStep * Double(step), y: 30),
    ]
    arbiter.receive(Frame(at: .zero + .milliseconds(start + 20 * step), contacts: fingers))
  }
  arbiter.receive(Frame(at: .zero + .milliseconds(start + 200)))
}
subscription.cancel()
// Prints: closing the tab
// Prints: nobody handles zoom
