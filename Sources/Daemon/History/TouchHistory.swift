import Config
import Gestures
import Multitouch

/// Keeps recordings of the last few touches of three or more fingers, for a bug report. It uses a fixed
/// amount of memory.
package final class TouchHistory {
  /// The number of touches that are kept.
  package static let limit = 5

  /// The kinds of device whose touches may be recorded at present. If a device is excluded during a touch,
  /// that recording stops.
  package var scope = Settings.Remembering.none

  private let touches = (0..<limit).map { _ in RecordedTouch() }
  /// The number of the touch whose recording was started last.
  package private(set) var lastNumber = 0

  package init() {}

  /// The numbers that identify the kept touches, oldest first. No number is used twice.
  package var numbers: [Int] { touches.compactMap(\.number).sorted() }

  /// Returns the touch with this number as a recording whose times start at zero, or nil if the touch is no
  /// longer kept.
  package func recording(_ number: Int) -> (device: DeviceDescription, events: [InputEvent])? {
    touches.first { $0.number == number }.map { ($0.device, $0.events) }
  }

  package func forget() { for touch in touches { touch.erase() } }

  /// Forgets the touches that began after the one with this number.
  package func forget(after number: Int) {
    for touch in touches where touch.number ?? 0 > number { touch.erase() }
  }

  func admits(_ kind: Surface.Kind) -> Bool {
    switch scope {
    case .all: true
    case .touchpads: kind == .touchpad
    case .none: false
    }
  }

  /// Starts the recording of a new touch, which overwrites the oldest one.
  func begin(on device: DeviceDescription) -> (touch: RecordedTouch, number: Int) {
    lastNumber += 1
    let touch = touches[lastNumber % Self.limit]
    touch.erase()
    touch.number = lastNumber
    touch.device = device
    return (touch, lastNumber)
  }
}
