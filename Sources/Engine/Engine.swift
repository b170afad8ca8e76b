import Gestures

/// What the world outside allows just now.
package struct Conditions: Equatable, Sendable {
  package var lights: [Light] = []
  package var isLidClosed = false
  /// Whether the screen is locked, or a greeter has the seat.
  package var isLocked = false
  /// Why keys cannot be pressed, if they cannot.
  package var keyboardFault: String?
  /// The gestures whose commands an agent is listening for; nil for all.
  package var commands: Set<String>?
  /// Whether gestures take part even if their actions cannot work, as in a dry run.
  package var isRehearsal = false

  package init() {}
}

/// Decides everything, and does nothing. The daemon, a dry run, a replay and the demo differ only in who
/// feeds its devices and what they do with its reports.
package final class Engine {
  /// Takes effect on each device between touches.
  package var settings: Settings {
    didSet { if settings != oldValue { for device in devices { device.settingsChanged() } } }
  }
  package var conditions = Conditions() {
    didSet {
      guard conditions != oldValue else { return }
      choices = []
      for device in devices { device.conditionsChanged() }
    }
  }
  /// How the desktop has turned the built-in screen.
  package var sensedRotation = ScreenRotation.none {
    didSet { for device in devices { device.rotationChanged() } }
  }

  private(set) var devices: [Device] = []
  package private(set) var now = Instant(microseconds: .min)
  private lazy var responders = makeResponders()
  private let subject = Subject<Report>()
  private let readLevel: (Light) -> Int?
  private var lamps: [Lamp] = []
  private var choices: [(settings: LightSettings, choice: LightChoice)] = []

  /// `readLevel` gives a light's present level, and is asked once as each gesture starts.
  package init(settings: Settings, readLevel: @escaping (Light) -> Int?) {
    (self.settings, self.readLevel) = (settings, readLevel)
  }

  /// Everything that happens, and everything that should be done.
  package var reports: Publisher<Report> { subject.publisher }

  /// When `advance` must be called if no input comes; nil at rest.
  package var deadline: Instant? {
    var deadline: Instant?
    for device in devices { deadline = earliest(deadline, device.deadline) }
    for lamp in lamps { deadline = earliest(deadline, lamp.deadline) }
    return deadline
  }

  /// Fires every deadline up to `time`, each at its own instant.
  package func advance(to time: Instant) {
    while let due = deadline, due <= time {
      now = max(now, due)
      for device in devices where device.deadline == due { device.fireDeadline(at: due) }
      for lamp in lamps where lamp.deadline == due { lamp.advance(to: now) }
    }
    now = max(now, time)
  }

  package func add(_ traits: DeviceTraits) -> Device {
    let device = Device(traits, engine: self)
    devices.append(device)
    return device
  }

  /// Cancels the device's gestures. Its output then holds the events that leave its clone with nothing down.
  package func remove(_ device: Device) {
    device.close(at: now)
    devices.removeAll { $0 === device }
  }

  package func choice(for settings: LightSettings) -> LightChoice {
    if let known = choices.first(where: { $0.settings == settings }) { return known.choice }
    let choice = LightChoice(settings, among: conditions.lights, isLidClosed: conditions.isLidClosed)
    choices.append((settings, choice))
    return choice
  }

  /// Why no binding can act on such a device, or nil if one can.
  package func obstacle(toUsing traits: DeviceTraits) -> String? {
    let bindings = settings.profile(for: traits.name, kind: traits.surface.kind).bindings
    let obstacles = bindings.filter { $0.isEnabled && traits.canMake($0) }.map(obstacle)
    guard let first = obstacles.first else { return "no gesture that it can make is enabled" }
    return conditions.isRehearsal || obstacles.contains(nil) ? nil : first
  }

  /// Why a binding's action cannot work now, or nil if it can.
  func obstacle(to binding: Binding) -> String? {
    if let light = binding.action.light {
      let choice = choice(for: light)
      return choice.light == nil ? "\(light.kind.rawValue): \(choice.summary)" : nil
    }
    if conditions.isLocked, binding.action.kind != .volume { return "the screen is locked" }
    guard binding.action.kind == .command else { return conditions.keyboardFault }
    return conditions.commands?.contains(binding.name) == false ? "no agent has a command for it" : nil
  }

  /// The lamp that the settings select, at the light's present level.
  func lamp(for settings: LightSettings) -> Lamp? {
    guard let light = choice(for: settings).light else { return nil }
    lamps.removeAll { lamp in
      lamp.light != light
        && (lamp.light.name == light.name || !conditions.lights.contains { $0.name == lamp.light.name })
    }
    let known = lamps.first { $0.light == light }
    let lamp = known ?? Lamp(light) { [subject] in subject.send($0) }
    if known == nil { lamps.append(lamp) }
    return lamp.adopt(readLevel(light)) ? lamp : nil
  }

  func report(_ report: Report) { subject.send(report) }

  func rotation(for traits: DeviceTraits) -> ScreenRotation {
    guard traits.surface.kind == .touchscreen else { return .none }
    return settings.profile(for: traits.name, kind: .touchscreen).rotation
      ?? (traits.turnsWithMachine ? sensedRotation : .none)
  }

  func makeRecognition(for traits: DeviceTraits) -> Recognition {
    Recognition(traits, settings, rotation: rotation(for: traits), next: responders) { [subject] in
      subject.send($0)
    }
  }
}
