import Config
import Gestures
import Multitouch

/// A touch device inside the engine.
package struct Device {
  package struct ID: Equatable, Sendable {
    let number: Int
  }

  let id: ID
  package let traits: DeviceTraits
  private(set) var recognition: Recognition
  /// When the recognizers or the gate must next be served if no frame comes.
  package private(set) var deadline: Instant?
  /// Whether the last read ended in the middle of a frame.
  private(set) var isFrameOpen = false

  private var pipeline: Pipeline
  /// A recognition for newer settings, which waits for the touch to end.
  private var successor: Recognition?
  private let responders: Responder<ActionEvent>
  private let reports: Subject<Report>

  init(
    _ id: ID, _ traits: DeviceTraits, _ settings: Settings, _ conditions: Conditions,
    next: Responder<ActionEvent>,
    reports: Subject<Report>
  ) {
    self.id = id
    self.traits = traits
    self.reports = reports
    responders = next
    pipeline = Pipeline(traits.layout, traits.geometry, isGated: traits.source == .grabbed)
    recognition = Recognition(traits, .init(for: traits, settings, conditions), next: next, reports: reports)
    adopt(recognition)
    update(settings, conditions, at: pipeline.now)
  }

  /// Whether the device's hardware reports nothing down.
  var isIdle: Bool { pipeline.isIdle }

  /// Whether nothing is down, and nothing is still to be sent or decided.
  package var isAtRest: Bool { isIdle && deadline == nil }

  /// Every recognizer, the desktop's included.
  package var gestures: [AnyGesture] { recognition.recognizers.gestures }

  /// The events for the clone since the last call, if there are any.
  mutating func takeOutput() -> [InputEvent]? { pipeline.takeOutput() }

  mutating func noteWrite(at time: Instant) { pipeline.noteWrite(at: time) }

  /// Cancels any gesture, because input was lost.
  mutating func interrupt() {
    pipeline.abandon(recognition)
    conclude()
  }

  /// Takes `events` up to the end of their first frame. Returns false if the kernel dropped some.
  mutating func receiveFrame(from events: inout UnsafeBufferPointer<InputEvent>) -> Bool {
    let outcome = pipeline.receiveFrame(from: &events, recognition)
    isFrameOpen = if case .partial = outcome { true } else { false }
    conclude()
    return if case .eventsLost = outcome { false } else { true }
  }

  mutating func receive(_ frame: Frame) {
    pipeline.receive(frame, recognition)
    conclude()
  }

  mutating func fireDeadline(at time: Instant) {
    pipeline.fireDeadline(at: time, recognition)
    conclude()
  }

  mutating func close(at time: Instant) {
    interrupt()
    pipeline.close(at: time)
  }

  mutating func update(_ settings: Settings, _ conditions: Conditions, at time: Instant) {
    let setup = Recognition.Setup(for: traits, settings, conditions)
    if setup != (successor ?? recognition).setup {
      successor = Recognition(traits, setup, next: responders, reports: reports)
    }
    for each in [recognition, successor] {
      each?.update(conditions, isDeviceUsable: conditions.unavailableReason(for: traits) == nil)
    }
    // The sensor is asked as a touch begins, so its answer must apply to that touch.
    if let successor, setup.rotation != recognition.setup.rotation, recognition.fingerCount > 0,
      recognition.verdict == .undecided || recognition.verdict == .released
    {
      adopt(successor)
      pipeline.handOver(to: successor, at: time)
    }
    conclude()
  }

  private mutating func conclude() {
    let undecidedUntil = recognition.deadline
    if undecidedUntil == nil, recognition.fingerCount == 0 {
      if let miss = recognition.closeTouch() { reports.send(miss) }
      if let successor { adopt(successor) }
    }
    deadline = pipeline.deadline(with: undecidedUntil)
  }

  private mutating func adopt(_ next: Recognition) {
    recognition = next
    successor = nil
    pipeline.configure(
      next.setup.settings.profile(for: traits.name, kind: traits.surface.kind), next.setup.rotation)
  }
}

extension Recognition.Setup {
  fileprivate init(for device: DeviceTraits, _ settings: Settings, _ conditions: Conditions) {
    let profile = settings.profile(for: device.name, kind: device.surface.kind)
    self.init(settings: settings, rotation: conditions.rotation(of: device, with: profile))
  }
}
