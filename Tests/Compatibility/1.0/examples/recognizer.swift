// swift-format-ignore-file
import Gestures

/// One finger that turns round twice.
struct Scrub: Recognizer {
  private var heading = 0.0
  private var turns = 0

  mutating func recognize(_ touches: Touches) -> Proposal<Int> {
    if let proposal: Proposal<Int> = touches.awaitLanding(of: 1) { return proposal }
    let step = touches.mean { $0.step }.x
    if step * heading < 0 { turns += 1 }
    if step != 0 { heading = step }
    return turns == 2 ? .finish(turns) : .wait
  }

  func relation(to other: any Recognizer) -> Relation.Kind? { other is DragRecognizer ? .takesOver : nil }
}

let drag = Gesture("drag", DragRecognizer())
let scrub = Gesture("scrub", Scrub())
drag.on(.began) { _ in print("dragging") }
drag.failures.sink { print("drag stopped: \($0)") }
scrub.on(.ended) { print("scrubbed, with \($0.value) turns") }

let arbiter = try Arbiter(on: Surface(.touchscreen, width: 200, height: 120), gestures: [drag, scrub])
for (index, x) in [50.0, 60, 70, 60, 50, 60].enumerated() {
  arbiter.receive(Frame(at: .zero + .milliseconds(50 * index), contacts: [Contact(id: 1, x: x, y: 60)]))
}
// Prints: dragging
// Prints: drag stopped: the touch went to scrub
// Prints: scrubbed, with 2 turns
