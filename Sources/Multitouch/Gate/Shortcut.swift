import Gestures

/// Lets frames of mere motion go to the clone as they are, while no recognizer cares about motion.
///
/// It keeps them, so that the decoder and the recognizers can read them later in one go. That costs a
/// fraction of waking all that code for each frame, and leaves them in the same state.
package final class Shortcut {
  /// Events that it keeps, and the most in one frame: about a second of pointing.
  package static let capacity = 512

  /// Not an array, whose checks on each append would cost more than the rest of `take`.
  private let storage = UnsafeMutableBufferPointer<InputEvent>.allocate(capacity: 2 * capacity)
  private var count = 0
  /// A bit for each axis that cannot change the number of fingers.
  private let motionAxes: UInt64
  private var isOpen = false
  private var occupied = SlotSet()
  private var slot = 0
  private var time = Instant.zero

  package init(_ layout: TouchLayout) {
    let axes = layout.contactAxes.filter { $0 != Absolute.toolType && $0 != Absolute.distance }
    motionAxes = (axes + layout.pointerAxes).reduce(0) { $0 | 1 << $1 }
  }

  deinit { storage.deallocate() }

  /// The events that the clone has and the decoder has not, valid until the next `take`.
  package var events: UnsafeBufferPointer<InputEvent> { UnsafeBufferPointer(rebasing: storage[..<count]) }

  /// Whether it takes no more until its events have been read.
  package var isFull: Bool { count >= Self.capacity }

  /// Starts from a frame that left the clone in the same state as the decoder.
  package func open(after decoder: Decoder, at time: Instant) {
    (isOpen, occupied, slot, self.time) = (true, decoder.state.occupied, decoder.slot, time)
  }

  package func close() { (isOpen, count) = (false, 0) }

  /// Keeps `frame` and returns true, if it is one whole frame that only moves contacts which are down.
  package func take(_ frame: UnsafeBufferPointer<InputEvent>) -> Bool {
    guard isOpen, !isFull, frame.count <= Self.capacity, let report = frame.last, report.isReport else {
      return false
    }
    var (slot, time) = (slot, time)
    for index in frame.indices {
      let event = frame[index]
      guard event.time >= time else { return false }
      time = event.time
      storage.initializeElement(at: count + index, to: event)
      guard index < frame.count - 1, event.type != EventType.misc else { continue }
      guard event.type == EventType.absolute else { return false }
      if event.code == Absolute.slot {
        slot = Int(event.value)
      } else if motionAxes >> event.code & 1 == 0 {
        return false
      }
      guard event.code < Absolute.slot || occupied.contains(slot) else { return false }
    }
    (self.slot, self.time, count) = (slot, time, count + frame.count)
    return true
  }
}
