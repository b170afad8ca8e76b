import Config
import Engine
import Gestures
import Linux
import Multitouch
import Wire

/// One open touchpad or touchscreen, and the way it is read. Whatever goes wrong, it ends up not grabbed.
struct TouchDevice {
  enum GrabState: Equatable {
    case released
    /// Read through libinput.
    case observing
    /// Read raw but not grabbed, in a dry run.
    case watching
    case awaitingClone(until: Instant)
    /// The desktop is opening the clone.
    case settling(until: Instant)
    /// Read through libinput if a contact keeps the grab waiting.
    case awaitingIdle
    case grabbed

    var hasClone: Bool { self != .released && self != .observing && self != .watching }
  }

  /// Time for the desktop to open a new clone. Older libinput aborts if a touch straddles that moment.
  private static let settleTime = Duration.milliseconds(500)
  /// How long udev may take to announce a clone, on a machine that is still booting.
  private static let udevTimeout = Duration.seconds(20)

  let record: UdevRecord
  let traits: DeviceTraits
  var recorder: TouchRecorder
  private(set) var engineDevice: Device.ID?
  private var state = GrabState.released
  private var fault = GrabFault()
  /// Present from the first time that the grab is deferred, until the wait is over.
  private var stuckContacts: StuckContactDetector?
  /// Whether a change of access waits for the fingers to lift.
  private var isChangeDue = false
  private var isCloneOutdated = false
  private var wasIdle = true

  init(_ record: UdevRecord, _ traits: DeviceTraits) {
    self.record = record
    self.traits = traits
    recorder = TouchRecorder(traits)
  }

  var deadline: Instant? {
    switch state {
    case .awaitingClone(let until), .settling(let until): until
    case .released, .observing: fault.deadline
    case .awaitingIdle: stuckContacts?.deadline
    case .watching, .grabbed: nil
    }
  }

  /// Moves to the access that the settings and conditions call for, though not in the middle of a touch.
  mutating func reconcile(_ turn: inout Turn) {
    if !turn.engine.settings.profile(for: traits.name, kind: traits.surface.kind).suppress {
      fault = GrabFault()
    }
    if isCloneOutdated, isAtRest(turn) { release(&turn) }
    var planned = traits
    planned.ungrabbableReason = traits.ungrabbableReason ?? fault.ungrabbableReason
    let access = Access(to: planned, turn.engine.settings, turn.engine.conditions, hasClone: state.hasClone)
    isChangeDue = isCloneOutdated
    switch (access, state) {
    case (.grab(let reason), .grabbed):
      post(reason.map { "forwarding everything: \($0)" } ?? "grabbed", &turn)
    case (.grab, .watching), (.grab, .awaitingClone), (.grab, .settling), (.grab, .awaitingIdle): break
    case (.observe, .observing): postObserving(&turn)
    case _ where !isAtRest(turn): isChangeDue = true
    case (.ignore(let reason), _):
      release(&turn)
      post("left alone: \(reason)", &turn)
    case (.needsGrab(let reason), _):
      release(&turn)
      let topic = traits.ungrabbableReason == nil ? fault.cause?.explanation.topic : nil
      turn.status[record.syspath] = Status(
        topic: topic ?? "hardware", "\(record.label): left alone: \(reason)", .warning)
    case (.observe, _):
      release(&turn)
      begin(.observing, reading: .libinput, &turn)
      postObserving(&turn)
    case (.grab, _) where turn.engine.conditions.isDryRun:
      begin(.watching, reading: .watched, &turn)
      post("watching: \(traits.summary)", &turn)
      perform(.watch, &turn)
      perform(.snapshot, &turn)
    case (.grab, _):
      // A device that was read through libinput goes on working that way until the grab.
      state = .awaitingClone(until: turn.now + Self.udevTimeout)
      perform(.makeClone, &turn)
    }
  }

  /// Gives the device back to the desktop, with nothing down on the clone.
  mutating func release(_ turn: inout Turn) {
    leaveEngine(&turn)
    if state.hasClone || state == .watching { perform(.release, &turn) }
    state = .released
    stuckContacts = nil
    isChangeDue = false
    isCloneOutdated = false
  }

  /// Cancels any gesture, because events are about to be missed, or have been.
  func interrupt(_ turn: inout Turn) {
    if let engineDevice { turn.engine.interrupt(engineDevice) }
    if state == .grabbed || state == .watching { perform(.snapshot, &turn) }
  }

  mutating func retryNow() { fault.retryNow() }

  /// `reconcile` then makes a new one, once the fingers have lifted.
  mutating func outdateClone() {
    isCloneOutdated = state.hasClone
    fault.retryNow()
  }

  mutating func receive(_ events: ArraySlice<InputEvent>, _ turn: inout Turn) {
    guard state != .awaitingIdle else { return perform(.grabIfIdle, &turn) }
    guard state == .grabbed || state == .watching, let engineDevice else { return }
    events.withUnsafeBufferPointer { recorder.add($0, to: turn.files.touches) }
    if !events.withUnsafeBufferPointer({ turn.engine.receive($0, from: engineDevice) }) {
      perform(.snapshot, &turn)
    }
  }

  mutating func observe(_ event: Libinput.Event, _ turn: inout Turn) {
    // Events reach libinput, so a program that held the device has let go.
    if fault.retryIfDue(at: turn.now) { reconcile(&turn) }
    guard let engineDevice else {
      turn.sawUse = true
      return
    }
    if state != .grabbed, state != .watching, case .frame(let frame) = event {
      turn.engine.receive(frame, from: engineDevice)
    }
  }

  mutating func cloneAnnounced(defect: String?, _ turn: inout Turn) {
    guard case .awaitingClone = state else { return }
    guard let defect else {
      state = .settling(until: turn.now + Self.settleTime)
      return
    }
    fail(.cloneDefect(defect), &turn)
  }

  mutating func grabbed(_ snapshot: [InputEvent], _ turn: inout Turn) {
    guard state == .awaitingIdle else { return }
    fault.clear()
    stuckContacts = nil
    begin(.grabbed, reading: .grabbed, &turn)
    receive(snapshot[...], &turn)
    reconcile(&turn)
  }

  mutating func grabDeferred(_ snapshot: [InputEvent], _ turn: inout Turn) {
    guard state == .awaitingIdle else { return }
    if stuckContacts == nil {
      stuckContacts = StuckContactDetector(traits)
      if engineDevice == nil { begin(.awaitingIdle, reading: .libinput, &turn) }
      post("waiting for a contact to lift, and until then reading through libinput", &turn)
    }
    stuckContacts?.update(with: snapshot, at: turn.now)
  }

  mutating func fail(_ cause: GrabFault.Cause, _ turn: inout Turn) {
    guard state.hasClone || state == .watching else { return }
    fault.note(cause, at: turn.now)
    release(&turn)
    reconcile(&turn)
  }

  mutating func fireDeadline(_ turn: inout Turn) {
    guard let deadline, deadline <= turn.now else { return }
    switch state {
    case .awaitingClone: fail(.cloneUnannounced, &turn)
    case .settling:
      state = .awaitingIdle
      perform(.watch, &turn)
      perform(.grabIfIdle, &turn)
    case .awaitingIdle:
      stuckContacts?.restart(at: turn.now)
      perform(.liftContactsAndGrab, &turn)
    default: if fault.retryIfDue(at: turn.now) { reconcile(&turn) }
    }
  }

  /// Sends the engine's output to the clone, and then does what must not delay it.
  mutating func flush(_ turn: inout Turn) {
    guard let engineDevice else { return }
    if let events = turn.engine.takeOutput(of: engineDevice) { perform(.forward(events), &turn) }
    if turn.engine.isIdle(engineDevice) != wasIdle {
      wasIdle.toggle()
      turn.sawUse = true
      if !wasIdle, traits.turnsWithMachine { turn.effects.append(.askRotation) }
    }
    if isChangeDue, isAtRest(turn) { reconcile(&turn) }
  }

  private mutating func begin(
    _ next: GrabState, reading source: DeviceTraits.Source, _ turn: inout Turn
  ) {
    leaveEngine(&turn)
    var traits = traits
    traits.source = source
    engineDevice = turn.engine.add(traits)
    state = next
    wasIdle = true
  }

  private func isAtRest(_ turn: Turn) -> Bool { engineDevice.flatMap { turn.engine[$0] }?.isAtRest ?? true }

  private mutating func leaveEngine(_ turn: inout Turn) {
    guard let device = engineDevice else { return }
    if let events = turn.engine.remove(device) { perform(.forward(events), &turn) }
    engineDevice = nil
  }

  private func postObserving(_ turn: inout Turn) {
    let hardware = traits.ungrabbableReason.map { (text: $0, topic: "hardware") }
    guard turn.engine.settings.profile(for: traits.name, kind: traits.surface.kind).suppress,
      let cause = hardware ?? fault.cause?.explanation
    else { return post("reading through libinput", &turn) }
    turn.status[record.syspath] = Status(
      topic: cause.topic,
      "\(record.label): reading through libinput, which cannot hide gestures: \(cause.text)", .warning)
  }

  private func post(_ text: String, _ turn: inout Turn) {
    turn.status[record.syspath] = Status(topic: "devices", "\(record.label): \(text)")
  }

  private func perform(_ step: GrabStep, _ turn: inout Turn) {
    turn.effects.append(.device(record.syspath, .grab(step)))
  }
}
