import Gestures

/// The landings and lifts that the desktop has not been shown yet, in storage that is allocated once.
struct Backlog {
  /// Frames: three taps of five fingers, each landing and lifting apart, and two to spare.
  static let capacity = 32

  private let layout: TouchLayout
  private var states: [TouchState]
  private(set) var count = 0
  /// When the first lift in it happened.
  private(set) var firstLift: Instant?

  init(_ layout: TouchLayout) {
    self.layout = layout
    states = (0..<Self.capacity).map { _ in TouchState(layout) }
  }

  var isEmpty: Bool { count == 0 }
  var isFull: Bool { count == Self.capacity }

  mutating func append(_ state: TouchState, liftingAt lift: Instant?) {
    guard !isFull else { return }
    states[count].assign(state, layout)
    count += 1
    firstLift = firstLift ?? lift
  }

  mutating func play(through encoder: inout Encoder, at time: Instant) {
    for index in 0..<count { encoder.encode(states[index], at: time) }
    clear()
  }

  mutating func clear() {
    count = 0
    firstLift = nil
  }
}
