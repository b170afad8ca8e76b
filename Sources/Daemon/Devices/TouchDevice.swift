import Config
import Engine
import Gestures
import Linux
import Multitouch
import Wire

/// The state machine of one open touchpad or touchscreen. It decides whether the device is grabbed and
/// forwarded through a uinput clone, or read through libinput. After any failure, the device is left
/// ungrabbed.
struct TouchDevice {
  /// The way in which the device is read, including the steps that lead to a grab.
  enum GrabState: Equatable {
    case released
    /// The device is not grabbed, and is read through libinput.
    case observing
    /// The device's raw events are read without a grab, in a dry run.
    case watching
    /// The clone has been created, and udev has not announced it yet.
    case awaitingClone(until: Instant)
    /// udev has announced the clone, and the desktop is given time to open it.
    case settling(until: Instant)
    /// The grab waits until nothing touches the device. If a contact delays the grab, the device is read
    /// through libinput meanwhile.
    case awaitingIdle
    case grabbed

    var hasClone: Bool { self != .released && self != .observing && self != .watching }
  }

  /// The time that the desktop is given to open a new clone. Older versions of libinput abort if a touch is
  /// in progress while they open a device.
  private static let settleTime = Duration.milliseconds(500)
  /// The longest time that udev may take to announce a clone, which allows for a machine that is still
  /// booting.
  private static let udevTimeout = Duration.seconds(20)

  let record: UdevRecord
  let traits: DeviceTraits
  var recorder: TouchRecorder
  /// The file which shows that a number pad's driver needs this device, or nil if no such driver does.
  var numberPadDriver: String?
  private(set) var engineDevice: Device.ID?
  private var state = GrabState.released
  private var fault = GrabFault()
  /// Watches for stuck contacts from the first time that the grab is deferred until the wait is over.
  private var stuckContacts: StuckContactDetector?
  /// Whether the device is to be grabbed, released or cloned anew as soon as the fingers lift.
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

  /// Grabs, observes or releases the device as the settings and conditions require. A change is put off while
  /// a touch is in progress.
  mutating func reconcile(_ context: inout EventContext) {
    if suppress(context) == false { fault = GrabFault() }
    if isCloneOutdated, isAtRest(context) { release(&context) }
    var planned = traits
    planned.ungrabbableReason = obstacle(context) ?? fault.ungrabbableReason
    let access = Access(
      to: planned, context.engine.settings, context.engine.conditions, hasClone: state.hasClone)
    isChangeDue = isCloneOutdated
    switch (access, state) {
    case (.grab(let reason), .grabbed):
      let text = reason.map { "every touch goes to the desktop for now: \($0)" } ?? "ready for gestures"
      post(text, isWorking: reason == nil, &context)
    case (.grab, .watching), (.grab, .awaitingClone), (.grab, .settling), (.grab, .awaitingIdle): break
    case (.observe, .observing): postObserving(&context)
    case _ where !isAtRest(context): isChangeDue = true
    case (.ignore(let reason), _):
      release(&context)
      post("left alone: \(reason)", &context)
    case (.needsGrab(let reason), _):
      release(&context)
      let topic = obstacle(context) == nil ? fault.cause?.explanation.topic : nil
      context.status[record.syspath] = record.status(
        "left alone: \(reason)", .warning, topic: topic ?? .hardware)
    case (.observe, _):
      release(&context)
      begin(.observing, reading: .libinput, &context)
      postObserving(&context)
    case (.grab, _) where context.engine.conditions.isDryRun:
      begin(.watching, reading: .watched, &context)
      post("watching for gestures: \(traits.summary)", &context)
      perform(.watch, &context)
      perform(.snapshot, &context)
    case (.grab, _):
      // A device that was being read through libinput is still read that way until the grab succeeds.
      state = .awaitingClone(until: context.now + Self.udevTimeout)
      perform(.makeClone, &context)
    }
  }

  /// Gives the device back to the desktop, after lifting every contact and button on the clone.
  mutating func release(_ context: inout EventContext) {
    leaveEngine(&context)
    if state.hasClone || state == .watching { perform(.release, &context) }
    state = .released
    stuckContacts = nil
    isChangeDue = false
    isCloneOutdated = false
  }

  /// Cancels any gesture and queries the device's state again, because events have been missed or are about
  /// to be.
  func interrupt(_ context: inout EventContext) {
    if let engineDevice { context.engine.interrupt(engineDevice) }
    if state == .grabbed || state == .watching { perform(.snapshot, &context) }
  }

  mutating func retryNow() { fault.retryNow() }

  /// Marks the clone as outdated, so that `reconcile` makes a new one once the fingers have lifted.
  mutating func outdateClone() {
    isCloneOutdated = state.hasClone
    fault.retryNow()
  }

  mutating func receive(_ events: ArraySlice<InputEvent>, _ context: inout EventContext) {
    guard state != .awaitingIdle else { return perform(.grabIfIdle, &context) }
    guard state == .grabbed || state == .watching, let engineDevice else { return }
    events.withUnsafeBufferPointer { recorder.add($0, to: context.files.touches) }
    if !events.withUnsafeBufferPointer({ context.engine.receive($0, from: engineDevice) }) {
      perform(.snapshot, &context)
    }
  }

  mutating func observe(_ event: Libinput.Event, _ context: inout EventContext) {
    // libinput gets events from the device, so any other program that had grabbed the device has released it.
    if fault.retryIfDue(at: context.now) { reconcile(&context) }
    guard let engineDevice else {
      context.sawUse = true
      return
    }
    if state != .grabbed, state != .watching, case .frame(let frame) = event {
      context.engine.receive(frame, from: engineDevice)
    }
  }

  mutating func cloneAnnounced(defect: String?, _ context: inout EventContext) {
    guard case .awaitingClone = state else { return }
    guard let defect else {
      state = .settling(until: context.now + Self.settleTime)
      return
    }
    fail(.cloneDefect(defect), &context)
  }

  mutating func grabbed(_ snapshot: [InputEvent], _ context: inout EventContext) {
    guard state == .awaitingIdle else { return }
    fault.clear()
    stuckContacts = nil
    begin(.grabbed, reading: .grabbed, &context)
    receive(snapshot[...], &context)
    reconcile(&context)
  }

  mutating func grabDeferred(_ snapshot: [InputEvent], _ context: inout EventContext) {
    guard state == .awaitingIdle else { return }
    if stuckContacts == nil {
      stuckContacts = StuckContactDetector(traits)
      if engineDevice == nil { begin(.awaitingIdle, reading: .libinput, &context) }
      post("waiting for a contact to lift; until then the desktop sees gestures too", &context)
    }
    stuckContacts?.update(with: snapshot, at: context.now)
  }

  mutating func fail(_ cause: GrabFault.Cause, _ context: inout EventContext) {
    guard state.hasClone || state == .watching else { return }
    fault.note(cause, at: context.now)
    release(&context)
    reconcile(&context)
  }

  mutating func fireDeadline(_ context: inout EventContext) {
    guard let deadline, deadline <= context.now else { return }
    switch state {
    case .awaitingClone: fail(.cloneUnannounced, &context)
    case .settling:
      state = .awaitingIdle
      perform(.watch, &context)
      perform(.grabIfIdle, &context)
    case .awaitingIdle:
      stuckContacts?.restart(at: context.now)
      perform(.liftContactsAndGrab, &context)
    default: if fault.retryIfDue(at: context.now) { reconcile(&context) }
    }
  }

  /// Sends the engine's output to the clone first, and then does the bookkeeping that must not delay that
  /// output.
  mutating func flush(_ context: inout EventContext) {
    guard let engineDevice else { return }
    if let events = context.engine.takeOutput(of: engineDevice) { perform(.forward(events), &context) }
    if context.engine.isIdle(engineDevice) != wasIdle {
      wasIdle.toggle()
      context.sawUse = true
    }
    if isChangeDue, isAtRest(context) { reconcile(&context) }
  }

  private mutating func begin(
    _ next: GrabState, reading source: DeviceTraits.Source, _ context: inout EventContext
  ) {
    leaveEngine(&context)
    var traits = traits
    traits.source = source
    engineDevice = context.engine.add(traits)
    state = next
    wasIdle = true
  }

  private func suppress(_ context: EventContext) -> Bool? {
    context.engine.settings.profile(for: traits.name, kind: traits.surface.kind).suppress
  }

  /// Returns the lasting reason not to grab the device: its hardware, or what `suppress = "auto"` chose.
  private func obstacle(_ context: EventContext) -> String? {
    guard let numberPadDriver, suppress(context) == nil else { return traits.ungrabbableReason }
    return "suppress = \"auto\" leaves it to the number pad's driver (\(numberPadDriver)); "
      + "suppress = true hides gestures, and stops that driver from working"
  }

  private func isAtRest(_ context: EventContext) -> Bool {
    engineDevice.flatMap { context.engine[$0] }?.isAtRest ?? true
  }

  private mutating func leaveEngine(_ context: inout EventContext) {
    guard let device = engineDevice else { return }
    if let events = context.engine.remove(device) { perform(.forward(events), &context) }
    engineDevice = nil
  }

  private func postObserving(_ context: inout EventContext) {
    let hardware = obstacle(context).map { (text: $0, topic: Status.Topic.hardware) }
    guard suppress(context) != false,
      let cause = hardware ?? fault.cause?.explanation
    else {
      return post(
        "gestures work, but the desktop sees them too, as suppress is false", isWorking: true, &context)
    }
    context.status[record.syspath] = record.status(
      "gestures cannot be hidden, so the desktop sees them too: \(cause.text)", .warning, topic: cause.topic)
  }

  private func post(_ text: String, isWorking: Bool = false, _ context: inout EventContext) {
    context.status[record.syspath] = record.status(text, isWorking: isWorking)
  }

  private func perform(_ step: GrabStep, _ context: inout EventContext) {
    context.effects.append(.device(record.syspath, .grab(step)))
  }
}
