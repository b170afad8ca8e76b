import Config
import Gestures
import Lights
import Multitouch

/// Makes every decision about touches and their actions, and performs no I/O. The daemon, a dry run, a replay and the
/// demo differ only in who feeds its devices and who carries out its output commands.
///
/// After each call, take the devices' output and then every `nextOutputCommand`.
package struct Engine {
  /// The settings in force. A change takes effect on each device between touches.
  package var settings: Settings { didSet { if settings != oldValue { updateDevices() } } }
  package var conditions = Conditions() {
    didSet {
      guard conditions != oldValue else { return }
      if conditions.isLocked && !oldValue.isLocked
        || conditions.consentFault != nil && oldValue.consentFault == nil
      {
        releaseKeys()
      }
      outputs.forgetLights(except: conditions.lights)
      updateDevices()
    }
  }
  package private(set) var now = Instant(microseconds: .min)

  private var devices: [Device] = []
  private var lastID = 0
  private let outputs = Outputs()
  private let responders: Responder<ActionEvent>

  package init(settings: Settings) {
    self.settings = settings
    responders = .chain(actingOn: outputs)
  }

  /// Reports of gestures, decisions and actions. A listener runs in the middle of a call, and must not use the engine.
  package var reports: Publisher<Report> { outputs.reports.publisher }

  /// When `advance` must be called if no input comes; nil at rest.
  package var deadline: Instant? { earliest(deviceDeadline, outputs.deadline) }

  /// Whether every gesture's last level has been written.
  package var areLightsAtRest: Bool { outputs.areLightsAtRest }

  /// The device with this id, or nil once it has been removed.
  package subscript(id: Device.ID) -> Device? { index(of: id).map { devices[$0] } }

  /// Whether the device's hardware reports nothing down.
  package func isIdle(_ id: Device.ID) -> Bool { index(of: id).map { devices[$0].isIdle } ?? true }

  /// Fires every deadline of a device up to `time`, each at its own instant.
  package mutating func advance(to time: Instant) {
    while let due = deviceDeadline, due <= time {
      now = max(now, due)
      for index in devices.indices where devices[index].deadline == due {
        devices[index].fireDeadline(at: due)
      }
    }
    now = max(now, time)
  }

  package mutating func add(_ traits: DeviceTraits) -> Device.ID {
    lastID += 1
    let id = Device.ID(number: lastID)
    devices.append(Device(id, traits, settings, conditions, next: responders, reports: outputs.reports))
    return id
  }

  /// Cancels the device's gestures, and returns the events that leave its clone with nothing down.
  package mutating func remove(_ id: Device.ID) -> [InputEvent]? {
    guard let index = index(of: id) else { return nil }
    var device = devices.remove(at: index)
    device.close(at: now)
    return device.gate.takeOutput()
  }

  /// Takes a device's raw events in the order in which they were read.
  ///
  /// Returns false if the kernel dropped some. The rest are then ignored, and the caller must follow with
  /// events that restate the device's whole state.
  package mutating func receive(_ events: UnsafeBufferPointer<InputEvent>, from id: Device.ID) -> Bool {
    guard let index = index(of: id) else { return true }
    var rest = events
    while let first = rest.first {
      // Deadlines that came before a frame must not see any part of it.
      if !devices[index].isFrameOpen { advance(to: first.time) }
      guard devices[index].receiveFrame(from: &rest) else { return false }
    }
    return true
  }

  /// Takes a frame that was made from libinput's events.
  package mutating func receive(_ frame: Frame, from id: Device.ID) {
    advance(to: frame.time)
    if let index = index(of: id) { devices[index].receive(frame) }
  }

  /// Cancels any gesture on the device, because input was lost.
  package mutating func interrupt(_ id: Device.ID) {
    if let index = index(of: id) { devices[index].interrupt() }
  }

  /// The events for the device's clone since the last call, if there are any.
  package mutating func takeOutput(of id: Device.ID) -> [InputEvent]? {
    index(of: id).flatMap { devices[$0].gate.takeOutput() }
  }

  /// Says when the device's last output reached its clone. Call it before the next events or deadline.
  package mutating func noteWrite(to id: Device.ID, at time: Instant) {
    if let index = index(of: id) { devices[index].gate.noteWrite(at: time) }
  }

  /// Releases every key now, and drops the presses that wait. A gesture that goes on takes its hold again.
  package mutating func releaseKeys() { outputs.keys.releaseAll() }

  /// Makes key presses wait, or lets them go on. Call it before `nextOutputCommand`.
  package mutating func suspendKeys(_ isSuspended: Bool) {
    if outputs.keys.isSuspended != isSuspended { outputs.keys.isSuspended = isSuspended }
  }

  /// Whether a press waits because keys are suspended.
  package var hasSuspendedKeys: Bool { outputs.keys.isBlocked }

  /// The next change of a light or key that the caller must carry out, if there is one.
  package mutating func nextOutputCommand() -> OutputCommand? { outputs.nextCommand(at: now) }

  /// Takes the result of an output command. Only now does its effect count, and get reported.
  package mutating func complete(_ result: OutputCommand.Result) { outputs.complete(result) }

  private var deviceDeadline: Instant? { devices.indices.reduce(nil) { earliest($0, devices[$1].deadline) } }

  private func index(of id: Device.ID) -> Int? { devices.indices.first { devices[$0].id == id } }

  private mutating func updateDevices() {
    for index in devices.indices { devices[index].update(settings, conditions, at: now) }
  }
}
