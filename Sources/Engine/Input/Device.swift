import Gestures
import Multitouch

/// A touch device inside the engine.
package final class Device {
  package let traits: DeviceTraits
  private(set) var recognition: Recognition
  private let pipeline: Pipeline
  private unowned let engine: Engine
  private var now = Instant(microseconds: .min)
  /// Whether the engine's settings have changed since `recognition` was built.
  private var isOutdated = false
  private var isFrameOpen = false

  init(_ traits: DeviceTraits, engine: Engine) {
    (self.traits, self.engine) = (traits, engine)
    pipeline = Pipeline(traits.layout, traits.geometry, hasGate: traits.source == .grabbed)
    recognition = engine.makeRecognition(for: traits)
    rebuild()
  }

  /// Whether the device's hardware reports nothing down.
  package var isIdle: Bool {
    traits.source == .libinput ? recognition.fingerCount == 0 : pipeline.decoder.state.isIdle
  }

  /// Whether nothing is down, and nothing is still to be sent or decided.
  package var isAtRest: Bool { isIdle && deadline == nil }

  /// Every recognizer, the desktop's included.
  package var gestures: [AnyGesture] { recognition.contenders.gestures }

  var deadline: Instant? { earliest(recognition.deadline, pipeline.gate?.deadline) }

  /// The first to be offered each read. What it takes goes straight to the clone, and not to `receive`.
  package var shortcut: Shortcut { pipeline.shortcut }

  /// Makes room in a full shortcut. Call it after the write, so that no motion waits for it.
  package func emptyShortcut() {
    leaveShortcut()
    pipeline.offerShortcut(recognition, at: now)
  }

  /// Takes raw events in the order in which they were read.
  ///
  /// Returns false if the kernel dropped some. The rest are then ignored, and the caller must follow with
  /// events that restate the device's whole state.
  package func receive(_ events: UnsafeBufferPointer<InputEvent>) -> Bool {
    leaveShortcut()
    let lastReport = events.lastIndex { $0.isReport }
    for index in events.indices {
      // Deadlines that came before a frame must not see any part of it.
      if !isFrameOpen { engine.advance(to: events[index].time) }
      isFrameOpen = !events[index].isReport
      switch pipeline.decode(events[index]) {
      case .partial: continue
      case .frame: run(on: index < lastReport ?? 0 ? .staleFrame : .frame, at: events[index].time)
      case .eventsLost:
        interrupt()
        return false
      }
    }
    if events.last?.isReport == true { pipeline.offerShortcut(recognition, at: now) }
    return true
  }

  /// Takes a frame that was made from libinput's events.
  package func receive(_ frame: Frame) {
    engine.advance(to: frame.time)
    now = max(now, frame.time)
    recognition.receive(frame)
    if frame.fingerCount == 0, recognition.isClaimed { recognition.restart() }
    rebuildIfDue()
  }

  /// Hands the events for the clone to `write`, if there are any, and forgets them.
  package func drainOutput(_ write: (UnsafeBufferPointer<InputEvent>) -> Void) {
    guard pipeline.gate?.output.isEmpty == false else { return }
    pipeline.gate?.output.withUnsafeBufferPointer(write)
    pipeline.gate?.output.removeAll(keepingCapacity: true)
  }

  /// Cancels any gesture, because input was lost.
  package func interrupt() {
    leaveShortcut()
    pipeline.abandon(recognition)
  }

  func close(at time: Instant) {
    interrupt()
    pipeline.gate?.close(at: max(now, time))
  }

  func fireDeadline(at time: Instant) {
    guard traits.source == .libinput else { return run(on: .deadline, at: time) }
    recognition.advance(to: time)
    rebuildIfDue()
  }

  func settingsChanged() {
    isOutdated = true
    rebuildIfDue()
  }

  /// The sensor is asked as a touch begins, so its answer must apply to that touch.
  func rotationChanged() {
    guard engine.rotation(for: traits) != recognition.rotation else { return }
    isOutdated = true
    if !recognition.isClaimed { rebuild() }
  }

  /// Lets only the gestures whose actions can work take part, so that no touch is swallowed for nothing.
  func conditionsChanged() {
    for (entry, trigger) in zip(recognition.contenders.entries, recognition.triggers) {
      let isEnabled = engine.obstacle(to: trigger.binding) == nil || engine.conditions.isRehearsal
      for gesture in entry.gestures { gesture.isEnabled = isEnabled }
    }
  }

  private func leaveShortcut() { now = pipeline.leaveShortcut(recognition) ?? now }

  private func run(on occasion: Gate.Occasion, at time: Instant) {
    now = max(now, time)
    pipeline.run(recognition, on: occasion, at: now)
    rebuildIfDue()
  }

  private func rebuildIfDue() {
    if isOutdated, recognition.fingerCount == 0, recognition.deadline == nil { rebuild() }
  }

  private func rebuild() {
    leaveShortcut()
    if isOutdated { recognition = engine.makeRecognition(for: traits) }
    isOutdated = false
    pipeline.gate?.landingDelay =
      engine.settings.profile(for: traits.name, kind: traits.surface.kind).landingDelay
    conditionsChanged()
  }
}
