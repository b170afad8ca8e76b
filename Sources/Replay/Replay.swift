import Config
import Engine
import Gestures
import Lights
import Multitouch

/// Runs recorded events through an engine in virtual time, and carries out its orders at once.
package final class Replay {
  /// The lights of a machine that does not exist.
  package static let virtualLights = [
    Light(name: "virtual", kind: .backlight, maximum: 1000),
    Light(name: "virtual::kbd_backlight", kind: .keyboard, maximum: 3),
  ]
  /// The pause put before a sequence whose times start again. It outlasts every wait for a second tap.
  private static let pause = Duration.seconds(1)
  /// A step back in time smaller than this is jitter, not a new sequence.
  private static let jitter = Duration.milliseconds(100)
  /// The replay's clock stops here, after 146,000 years, so that every deadline still lies ahead of it.
  private static let latestTime = Instant(microseconds: .max / 2)
  /// Events in one of the daemon's reads.
  private static let batch = 512

  package var engine: Engine
  /// The time of what the engine is doing, for its listeners.
  package private(set) var now = Instant.zero
  /// Nil for a device that the daemon would leave alone.
  package private(set) var traits: DeviceTraits?
  package private(set) var deviceID: Device.ID?
  /// Why the daemon would leave the device alone.
  package private(set) var unavailableReason: String?
  /// The description of what the desktop would read.
  package private(set) var forwardedDevice: DeviceDescription
  /// How many gestures took a touch.
  package private(set) var claims = 0
  /// Receives what the desktop would get.
  package var forward: (InputEvent) -> Void = { _ in }
  /// Receives each event with the time that it has in the replay, which never runs backwards.
  package var played: (InputEvent) -> Void = { _ in }
  /// Sets a light, and returns why if it could not.
  package var writeLevel: (Int, Light) -> String? = { _, _ in nil }

  private let readLevel: (Light) -> Int?
  private var written: [String: Int] = [:]
  private var shift = Duration.zero
  private var last: Instant?
  private var held = HeldInputs()
  private var isBetweenRecordings = false
  /// What the daemon would get in its next read: whole frames, as the kernel hands them over.
  private var unread: [InputEvent] = []

  /// `readLevel` gives each light's level before the replay; the virtual ones start half way.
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

  /// The backlight that the device dims.
  package var backlight: LightChoice {
    let profile = traits.map { engine.settings.profile(for: $0.name, kind: $0.surface.kind) }
    return engine.conditions.choice(for: (profile ?? engine.settings.defaults).backlight)
  }

  package var brightness: Int? { backlight.light.flatMap(level) }

  /// A frame that ends while the daemon `isBehind` is read together with the next.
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

  /// Cancels a gesture that is under way and lifts every finger, so that nothing spans two recordings.
  package func endRecording() {
    deliver()
    if let deviceID, !held.isEmpty { engine.interrupt(deviceID) }
    for event in held.lift(at: last ?? .zero) { feed(event, isBehind: false) }
    isBetweenRecordings = true
  }

  /// Lets what is pending run out. A recording that stops with fingers down is like an unplugged device.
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
    // After lost events there is no device to ask, so the replay goes on from what it knows.
    unread.withUnsafeBufferPointer { _ = engine.receive($0, from: deviceID) }
    serve()
  }

  /// Stops at each deadline, as the daemon's timer does.
  private func advance(to time: Instant) {
    serve()
    while let due = engine.deadline, due <= time {
      now = max(now, due)
      engine.advance(to: due)
      serve()
    }
  }

  private func serve() {
    for event in deviceID.flatMap({ engine.takeOutput(of: $0) }) ?? [] { forward(event) }
    while let order = engine.nextOrder() {
      switch order {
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
