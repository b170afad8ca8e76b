import Gestures

/// What the gate knows of a frame besides its contacts.
struct FrameInfo {
  /// When the device reported the frame.
  let time: Instant
  /// Seconds since the device's frame before.
  var interval: Double
  var change: FrameChange
  /// Whether the frame has at most one finger, whose motion moves the pointer.
  let isPointing: Bool
  /// The frame's `MSC_TIMESTAMP`, if it has one.
  let timestamp: InputEvent?

  /// Whether the contacts only tremble: they move by less than the 10 mm a second of a slow stroke.
  var isResting: Bool { !change.isTransition && change.distance < 10 * interval }
}

/// The frames that the desktop has not been shown yet, oldest first, in storage that is allocated once.
///
/// The oldest frames are released, and wait only for their turn. The rest are held, because a gesture may take them.
struct FrameQueue {
  /// Frames: three taps of five fingers, each landing and lifting apart, and two to spare.
  private static let capacity = 32

  private let layout: TouchLayout
  private var states: [TouchState]
  private(set) var frames: [FrameInfo] = []
  private(set) var releasedCount = 0

  init(_ layout: TouchLayout) {
    self.layout = layout
    states = (0..<Self.capacity).map { _ in TouchState(layout) }
    frames.reserveCapacity(Self.capacity)
  }

  var isEmpty: Bool { frames.isEmpty }
  /// Whether there is no room for a frame. That takes a queue full of landings and lifts, since motion is merged.
  var isFull: Bool { frames.count == Self.capacity }
  var held: ArraySlice<FrameInfo> { frames[releasedCount...] }
  var hasHeld: Bool { releasedCount < frames.count }

  /// Adds a frame to a queue that is not full.
  mutating func append(_ state: TouchState, _ frame: FrameInfo, isHeld: Bool) {
    states[frames.count].assign(state, layout)
    frames.append(frame)
    if !isHeld { releasedCount = frames.count }
    if isFull { mergeSmallestStep() }
  }

  mutating func release(upTo end: Int) { releasedCount = max(releasedCount, end) }

  /// Removes the oldest frame, and exchanges its state with `state`, which copies nothing.
  mutating func takeOldest(into state: inout TouchState) {
    swap(&states[0], &state)
    remove(at: 0)
  }

  private mutating func remove(at index: Int) {
    frames.remove(at: index)
    for later in index..<frames.count { states.swapAt(later, later + 1) }
    if index < releasedCount { releasedCount -= 1 }
  }

  mutating func removeAll() {
    frames.removeAll(keepingCapacity: true)
    releasedCount = 0
  }

  /// Removes a frame, and lets the next one stand for both.
  mutating func mergeIntoNext(at index: Int) {
    frames[index + 1].change.include(frames[index].change)
    frames[index + 1].interval += frames[index].interval
    remove(at: index)
  }

  /// Makes one frame of the two neighbours that move least, which loses least of the fingers' path.
  private mutating func mergeSmallestStep() {
    var smallest: (index: Int, distance: Double)?
    for index in frames.indices.dropLast() {
      let (first, second) = (frames[index].change, frames[index + 1].change)
      let distance = first.distance + second.distance
      if !first.isTransition, !second.isTransition, distance < smallest?.distance ?? .infinity {
        smallest = (index, distance)
      }
    }
    if let smallest { mergeIntoNext(at: smallest.index) }
  }
}
