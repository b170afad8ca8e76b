import Config
import Gestures
import Lights
import Multitouch

/// Decides everything, and does nothing. The daemon, a dry run, a replay and the demo differ only in who
/// feeds its devices and who carries out its orders.
///
/// After each call, take the devices' output and then every `nextOrder`.
package final class Engine {
  /// Takes effect on each device between touches.
  package var settings: Settings { didSet { if settings != oldValue { updateDevices() } } }
  package var conditions = Conditions() {
    didSet {
      guard conditions != oldValue else { return }
      outputs.lights.forget(allBut: conditions.lights)
      updateDevices()
    }
  }
  package private(set) var now = Instant(microseconds: .min)

  private var devices: [Device] = []
  private let outputs = Outputs()
  private let responders: Responder<ActionEvent>

  package init(settings: Settings) {
    self.settings = settings
    responders = .chain(actingOn: outputs)
  }

  /// Everything that happens. A listener must not call the engine back.
  package var reports: Publisher<Report> { outputs.reports.publisher }

  /// When `advance` must be called if no input comes; nil at rest.
  package var deadline: Instant? { earliest(deviceDeadline, outputs.lights.deadline) }

  /// Whether every gesture's last level has been written.
  package var areLightsAtRest: Bool { outputs.lights.isAtRest }

  /// Fires every deadline of a device up to `time`, each at its own instant.
  package func advance(to time: Instant) {
    while let due = deviceDeadline, due <= time {
      now = max(now, due)
      for device in devices where device.deadline == due { device.fireDeadline(at: due) }
    }
    now = max(now, time)
  }

  package func add(_ traits: DeviceTraits) -> Device {
    let device = Device(traits, settings, conditions, next: responders, reports: outputs.reports)
    devices.append(device)
    return device
  }

  /// Cancels the device's gestures. Its output then holds the events that leave its clone with nothing down.
  package func remove(_ device: Device) {
    device.close(at: now)
    devices.removeAll { $0 === device }
  }

  /// Takes a device's raw events in the order in which they were read.
  ///
  /// Returns false if the kernel dropped some. The rest are then ignored, and the caller must follow with
  /// events that restate the device's whole state.
  @discardableResult
  package func receive(_ events: UnsafeBufferPointer<InputEvent>, from device: Device) -> Bool {
    var rest = events
    while let first = rest.first {
      // Deadlines that came before a frame must not see any part of it.
      if !device.isFrameOpen { advance(to: first.time) }
      guard device.receiveFrame(from: &rest) else { return false }
    }
    return true
  }

  /// Takes a frame that was made from libinput's events.
  package func receive(_ frame: Frame, from device: Device) {
    advance(to: frame.time)
    device.receive(frame)
  }

  /// The next thing to do outside, if there is one.
  package func nextOrder() -> Order? { outputs.nextOrder(at: now) }

  /// Takes the result of an order. Only now does its effect count, and get reported.
  package func complete(_ result: Order.Result) { outputs.complete(result) }

  private var deviceDeadline: Instant? { devices.reduce(nil) { earliest($0, $1.deadline) } }

  private func updateDevices() { for device in devices { device.update(settings, conditions, at: now) } }
}
