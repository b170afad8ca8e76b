import Config
import Gestures
import Multitouch

/// The last touches of three or more fingers, for a bug report. Its size is fixed.
package final class TouchHistory {
  /// Touches that it holds.
  package static let limit = 5

  /// Which devices' touches may be kept just now. A touch that is under way is cut off when its own may not.
  package var scope = Settings.Remembering.none

  private let touches = (0..<limit).map { _ in RecordedTouch() }
  /// The number of the newest touch that was begun.
  package private(set) var lastNumber = 0

  package init() {}

  /// The number of each touch, oldest first. No number is used twice.
  package var numbers: [Int] { touches.compactMap(\.number).sorted() }

  /// The touch as a recording that starts at zero; nil once it has been forgotten.
  package func recording(_ number: Int) -> (device: DeviceDescription, events: [InputEvent])? {
    touches.first { $0.number == number }.map { ($0.device, $0.events) }
  }

  package func forget() { for touch in touches { touch.erase() } }

  /// Forgets the touches that began after the one with this number.
  package func forget(after number: Int) {
    for touch in touches where touch.number ?? 0 > number { touch.erase() }
  }

  func admits(_ kind: Surface.Kind) -> Bool { scope == .all || scope == .touchpads && kind == .touchpad }

  /// Starts a touch in the place of the oldest.
  func begin(on device: DeviceDescription) -> (touch: RecordedTouch, number: Int) {
    lastNumber += 1
    let touch = touches[lastNumber % Self.limit]
    touch.erase()
    touch.number = lastNumber
    touch.device = device
    return (touch, lastNumber)
  }
}
