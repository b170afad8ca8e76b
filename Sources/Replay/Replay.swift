import Config
import Engine
import Gestures
import Lights
import Multitouch

/// Runs recorded events through an engine in virtual time, and carries out the engine's output commands
/// immediately.
package final class Replay {
  /// A simulated backlight and keyboard light, which stand in for the real lights during a replay.
  package static let virtualLights = [
    Light(name: "virtual", kind: .backlight, maximum: 1000),
    Light(name: "virtual::kbd_backlight", kind: .keyboard, maximum: 3),
  ]
  /// The pause that is inserted where one recording ends and the next begins. It is longer than any wait for
  /// a second tap.
  private static let pause = Duration.seconds(1)
  /// If the timestamps go back by less than this, that is jitter and not the start of another recording.
  private static let jitter = Duration.milliseconds(100)
  /// The replay's clock stops at this time, after 146,000 years, so that a deadline can always lie ahead of
  /// the clock.
  private static let latestTime = Instant(microseconds: .max / 2)
  /// The most events that the daemon reads from a device at once.
  private static let batch = 512

  package var engine: Engine
  /// The current virtual time, which the engine's listeners can read.
  package private(set) var now = Instant.zero
  /// The device's traits, or nil if the daemon would not use the device.
  package private(set) var traits: DeviceTraits?
  package private(set) var deviceID: Device.ID?
  /// The reason why the daemon would not use the device, if there is one.
  package private(set) var unavailableReason: String?
  /// The description of the device that the desktop would read: the clone if the device is grabbed, and
  /// otherwise the original.
  package private(set) var forwardedDevice: DeviceDescription
  /// The number of gestures that have claimed a touch so far.
  package private(set) var claims = 0
  /// Called with each event that the desktop would read.
  package var forward: (InputEvent) -> Void = { _ in }
  /// Called with each input event, restamped with the replay's clock, which never runs backwards.
  package var played: (InputEvent) -> Void = { _ in }
  /// Called to set a light's level. Returns the reason if that failed.
  package var writeLevel: (Int, Light) -> String? = { _, _ in nil }

  private let readLevel: (Light) -> Int?
  private var written: [String: Int] = [:]
  private var shift = Duration.zero
  private var last: Instant?
  private var held = HeldInputs()
  private var isBetweenRecordings = false
  /// The events that the daemon would get in its next read. The kernel hands over only whole frames.
  private var unread: [InputEvent] = []

  /// Prepares a replay on the described device. `readLevel` gives each light's level before the replay, which
  /// by default is half of its maximum.
  package init(
    _ description: DeviceDescription, settings: Settings, lights: [Light] = virtualLights,
    readLevel: @escaping (Light) -> Int? = { $0.maximum / 2 }
  ) {
    self.readLevel = readLevel
    engine = Engine(settings: settings)
    engine.conditions.lights = lights
    forwardedDevice = description
    engine.reports.sink { [unowned self] in if case .gesture(let step) = $0, step.isFirst { claims += 1 } }
    guard let kind = description.kind, let geometry = Geometry(description, kind: kind) else {
      unavailableReason = "it is neither a touchpad nor a touchscreen"
      return
    }
    var traits = DeviceTraits(name: description.name, description, geometry)
    switch Access(to: traits, settings, engine.conditions, hasClone: false) {
    case .ignore(let reason), .needsGrab(let reason):
      unavailableReason = reason
      return
    case .observe: traits.source = .libinputStandIn
    case .grab:
      traits.source = .grabbed
      forwardedDevice = description.clone(as: kind)
    }
    self.traits = traits
    deviceID = engine.add(traits)
  }

  package var device: Device? { deviceID.flatMap { engine[$0] } }

  /// The backlight that the device's gestures dim.
  package var backlight: LightChoice {
    let profile = traits.map { engine.settings.profile(for: $0.name, kind: $0.surface.kind) }
    return engine.conditions.choice(for: (profile ?? engine.settings.defaults).backlight)
  }

  package var brightness: Int? { backlight.light.flatMap(level) }

  /// Plays one recorded event. `isBehind` simulates a daemon that has fallen behind: a frame that ends with
  /// this event is then read together with the next frame.
  package func play(_ recorded: InputEvent, isBehind: Bool = false) {
    if let last, isBetweenRecordings || recorded.time + shift + Self.jitter < last {
      if !held.isEmpty { endRecording() }
      shift = last + Self.pause - recorded.time
    }
    isBetweenRecordings = false
    let time = min(max(recorded.time + shift, last ?? .zero), Self.latestTime)
    last = time
    feed(InputEvent(at: time, recorded.type, recorded.code, recorded.value), isBehind: isBehind)
  }

  /// Cancels any active gesture and lifts every finger, so that no touch spans two recordings.
  package func endRecording() {
    deliver()
    if let deviceID, !held.isEmpty { engine.interrupt(deviceID) }
    for event in held.lift(at: last ?? .zero) { feed(event, isBehind: false) }
    isBetweenRecordings = true
  }

  /// Fires the remaining deadlines and removes the device. A recording that stops with fingers down is
  /// treated like an unplugged device.
  package func finish() {
    guard let deviceID else { return }
    deliver()
    while engine.isIdle(deviceID), let due = device?.deadline { advance(to: due) }
    for event in engine.remove(deviceID) ?? [] { forward(event) }
    advance(to: Instant(microseconds: .max))
  }

  private func feed(_ event: InputEvent, isBehind: Bool) {
    held.note(event)
    if traits?.source != .grabbed { forward(event) }
    unread.append(event)
    if event.isReport && !isBehind || unread.count == Self.batch { deliver() }
    played(event)
  }

  private func deliver() {
    defer { unread.removeAll(keepingCapacity: true) }
    guard let deviceID, let first = unread.first else { return }
    advance(to: first.time)
    now = last ?? now
    // After `SYN_DROPPED` the daemon would query the device's state. A replay has no device, so it goes on
    // with the state that it has.
    unread.withUnsafeBufferPointer { _ = engine.receive($0, from: deviceID) }
    serve()
  }

  /// Advances the engine to `time`, stopping at each deadline as the daemon's timer does.
  private func advance(to time: Instant) {
    serve()
    while let due = engine.deadline, due <= time {
      now = max(now, due)
      engine.advance(to: due)
      serve()
    }
  }

  /// Forwards the engine's pending events, and carries out its pending output commands.
  private func serve() {
    for event in deviceID.flatMap({ engine.takeOutput(of: $0) }) ?? [] { forward(event) }
    while let outputCommand = engine.nextOutputCommand() {
      switch outputCommand {
      case .readLevel(let light): engine.complete(.read(light, level: level(of: light)))
      case .pressKeys(let press): engine.complete(.pressed(press, fault: nil))
      case .writeLevel(let light, let level):
        let fault = writeLevel(level, light)
        if fault == nil { written[light.name] = level }
        engine.complete(.wrote(light, level: level, fault: fault))
      }
    }
  }

  private func level(of light: Light) -> Int? { written[light.name] ?? readLevel(light) }
}
