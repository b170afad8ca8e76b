import Gestures
import Multitouch

/// Runs recorded events through an engine in virtual time.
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
  private static let horizon = Instant(microseconds: .max / 2)

  package let engine: Engine
  /// Nil for a device that the daemon would leave alone.
  package private(set) var device: Device?
  /// Why the daemon would leave the device alone.
  package private(set) var obstacle: String?
  /// The description of what the desktop would read.
  package private(set) var forwardedDevice: DeviceDescription
  /// How many gestures took a touch.
  package private(set) var claims = 0
  /// Receives what the desktop would get.
  package var forward: (InputEvent) -> Void = { _ in }

  private let levels: Levels
  private var shift = Duration.zero
  private var last: Instant?
  /// What the daemon would get in its next read: whole frames, as the kernel hands them over.
  private var unread: [InputEvent] = []

  private final class Levels {
    var written: [String: Int] = [:]
    let read: (Light) -> Int?

    init(read: @escaping (Light) -> Int?) { self.read = read }

    func level(of light: Light) -> Int? { written[light.name] ?? read(light) }
  }

  /// `readLevel` gives each light's level before the replay; the virtual ones start half way.
  package init(
    _ description: DeviceDescription, settings: Settings, lights: [Light] = virtualLights,
    readLevel: @escaping (Light) -> Int? = { $0.maximum / 2 }
  ) {
    levels = Levels(read: readLevel)
    engine = Engine(settings: settings, readLevel: levels.level)
    engine.conditions.lights = lights
    forwardedDevice = description
    engine.reports.sink { [unowned self] in note($0) }
    guard let kind = description.kind, let geometry = Geometry(description, kind: kind) else {
      obstacle = "it is neither a touchpad nor a touchscreen"
      return
    }
    let layout = TouchLayout(description, kind: kind)
    let isGrabbed =
      settings.profile(for: description.name, kind: kind).suppress && description.obstacleToGrabbing == nil
    var traits = DeviceTraits(
      name: description.name, layout: layout, geometry: geometry, source: isGrabbed ? .grabbed : .watched)
    traits.standsInForLibinput = !isGrabbed
    obstacle = settings.ignores(description.name) ? "the config ignores it" : engine.obstacle(toUsing: traits)
    guard obstacle == nil else { return }
    device = engine.add(traits)
    if isGrabbed { forwardedDevice = description.clone(as: kind) }
  }

  /// The backlight that the device dims.
  package var backlight: LightChoice {
    let profile = device.map { engine.settings.profile(for: $0.traits.name, kind: $0.traits.surface.kind) }
    return engine.choice(for: (profile ?? engine.settings.defaults).backlight)
  }

  package var brightness: Int? { backlight.light.flatMap(levels.level) }

  /// Returns the event with the time that it had in the replay, which never runs backwards. A frame that
  /// ends while the daemon `isBehind` is read together with the next.
  @discardableResult
  package func play(_ recorded: InputEvent, isBehind: Bool = false) -> InputEvent {
    if let last, recorded.time + shift + Self.jitter < last { shift = last + Self.pause - recorded.time }
    let time = min(max(recorded.time + shift, last ?? .zero), Self.horizon)
    last = time
    let event = InputEvent(at: time, recorded.type, recorded.code, recorded.value)
    if device?.traits.source != .grabbed { forward(event) }
    unread.append(event)
    if event.isReport && !isBehind || unread.count == Shortcut.capacity { deliver() }
    return event
  }

  /// Lets what is pending run out. A recording that stops with fingers down is like an unplugged device.
  package func finish() {
    guard let device else { return }
    deliver()
    while device.isIdle, let due = device.deadline { engine.advance(to: due) }
    engine.remove(device)
    device.drainOutput(send)
    while let due = engine.deadline { engine.advance(to: due) }
  }

  private func deliver() {
    unread.withUnsafeBufferPointer { events in
      guard device?.shortcut.take(events) != true else { return send(events) }
      // After lost events there is no device to ask, so the replay goes on from what it knows.
      _ = device?.receive(events)
    }
    unread.removeAll(keepingCapacity: true)
    device?.drainOutput(send)
  }

  private func send(_ events: UnsafeBufferPointer<InputEvent>) { for event in events { forward(event) } }

  private func note(_ report: Report) {
    switch report {
    case .level(let light, let level, _): levels.written[light.name] = level
    case .gesture(let request): if request.isFirst { claims += 1 }
    default: break
    }
  }
}
