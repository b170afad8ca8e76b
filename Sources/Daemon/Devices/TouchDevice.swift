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
  private(set) var engineDevice: Device?
  private var state = GrabState.released
  private var fault = GrabFault()
  /// Whether a change of access waits for the fingers to lift.
  private var isChangeDue = false
  private var wasIdle = true

  init(_ record: UdevRecord, _ traits: DeviceTraits) {
    self.record = record
    self.traits = traits
  }

  var deadline: Instant? {
    switch state {
    case .awaitingClone(let until), .settling(let until): until
    case .released, .observing: fault.deadline
    case .watching, .awaitingIdle, .grabbed: nil
    }
  }

  /// Moves to the access that the settings and conditions call for, though not in the middle of a touch.
  mutating func reconcile(_ engine: Engine, _ turn: inout Turn) {
    if !engine.settings.profile(for: traits.name, kind: traits.surface.kind).suppress { fault = GrabFault() }
    var planned = traits
    planned.ungrabbableReason = traits.ungrabbableReason ?? fault.obstacle
    let access = Access(to: planned, engine.settings, engine.conditions, hasClone: state.hasClone)
    isChangeDue = false
    switch (access, state) {
    case (.grab(let reason), .grabbed):
      post(reason.map { "forwarding everything: \($0)" } ?? "grabbed", &turn)
    case (.grab, .watching), (.grab, .awaitingClone), (.grab, .settling), (.grab, .awaitingIdle): break
    case (.observe, .observing): postObserving(engine.settings, &turn)
    case _ where engineDevice?.isAtRest == false: isChangeDue = true
    case (.ignore(let reason), _):
      release(engine, &turn)
      post("left alone: \(reason)", &turn)
    case (.observe, _):
      release(engine, &turn)
      begin(.observing, reading: .libinput, engine, &turn)
      postObserving(engine.settings, &turn)
    case (.grab, _) where engine.conditions.isDryRun:
      begin(.watching, reading: .watched, engine, &turn)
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
  mutating func release(_ engine: Engine, _ turn: inout Turn) {
    leaveEngine(engine, &turn)
    if state.hasClone || state == .watching { perform(.release, &turn) }
    state = .released
    isChangeDue = false
  }

  /// Cancels any gesture, because events are about to be missed, or have been.
  func interrupt(_ turn: inout Turn) {
    engineDevice?.interrupt()
    if state == .grabbed || state == .watching { perform(.snapshot, &turn) }
  }

  mutating func retryNow() { fault.retryNow() }

  mutating func receive(_ events: ArraySlice<InputEvent>, _ engine: Engine, _ turn: inout Turn) {
    guard state != .awaitingIdle else { return perform(.grabIfIdle, &turn) }
    guard state == .grabbed || state == .watching, let engineDevice else { return }
    if !events.withUnsafeBufferPointer({ engine.receive($0, from: engineDevice) }) {
      perform(.snapshot, &turn)
    }
  }

  mutating func observe(_ event: Libinput.Event, _ engine: Engine, _ turn: inout Turn) {
    // Events reach libinput, so a program that held the device has let go.
    if fault.retryIfDue(at: turn.now) { reconcile(engine, &turn) }
    guard let engineDevice else {
      turn.sawUse = true
      return
    }
    if engineDevice.traits.source == .libinput, case .frame(let frame) = event {
      engine.receive(frame, from: engineDevice)
    }
  }

  mutating func cloneAnnounced(defect: String?, _ engine: Engine, _ turn: inout Turn) {
    guard case .awaitingClone = state else { return }
    guard let defect else {
      state = .settling(until: turn.now + Self.settleTime)
      return
    }
    fail(.cloneDefect(defect), engine, &turn)
  }

  mutating func grabbed(_ snapshot: [InputEvent], _ engine: Engine, _ turn: inout Turn) {
    guard state == .awaitingIdle else { return }
    fault.clear()
    begin(.grabbed, reading: .grabbed, engine, &turn)
    receive(snapshot[...], engine, &turn)
    reconcile(engine, &turn)
  }

  mutating func fail(_ cause: GrabFault.Cause, _ engine: Engine, _ turn: inout Turn) {
    guard state.hasClone || state == .watching else { return }
    fault.note(cause, at: turn.now)
    release(engine, &turn)
    reconcile(engine, &turn)
  }

  mutating func fireDeadline(_ engine: Engine, _ turn: inout Turn) {
    guard let deadline, deadline <= turn.now else { return }
    switch state {
    case .awaitingClone: fail(.cloneUnannounced, engine, &turn)
    case .settling:
      state = .awaitingIdle
      perform(.watch, &turn)
      perform(.grabIfIdle, &turn)
    default: if fault.retryIfDue(at: turn.now) { reconcile(engine, &turn) }
    }
  }

  /// Sends the engine's output to the clone, and then does what must not delay it.
  mutating func flush(_ engine: Engine, _ turn: inout Turn) {
    guard let engineDevice else { return }
    if let events = engineDevice.takeOutput() { perform(.forward(events), &turn) }
    if engineDevice.isIdle != wasIdle {
      wasIdle.toggle()
      turn.sawUse = true
      if !wasIdle, traits.turnsWithMachine { turn.effects.append(.askRotation) }
    }
    if isChangeDue, engineDevice.isAtRest { reconcile(engine, &turn) }
  }

  private mutating func begin(
    _ next: GrabState, reading source: DeviceTraits.Source, _ engine: Engine, _ turn: inout Turn
  ) {
    leaveEngine(engine, &turn)
    var traits = traits
    traits.source = source
    engineDevice = engine.add(traits)
    state = next
    wasIdle = true
  }

  private mutating func leaveEngine(_ engine: Engine, _ turn: inout Turn) {
    guard let device = engineDevice else { return }
    engine.remove(device)
    if let events = device.takeOutput() { perform(.forward(events), &turn) }
    engineDevice = nil
  }

  private func postObserving(_ settings: Settings, _ turn: inout Turn) {
    let hardware = traits.ungrabbableReason.map { (text: $0, topic: "hardware") }
    guard settings.profile(for: traits.name, kind: traits.surface.kind).suppress,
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
