import Engine
import LinuxIO

/// The engine with the machine's devices and lights around it: what the daemon and a dry run share.
final class Core {
  /// How long a blanked panel takes to come on after the touch that wakes it.
  private static let wakingTime = Duration.milliseconds(1500)

  let loop: EventLoop
  let board: StatusBoard
  let engine: Engine
  let lights: Lights
  let devices: DeviceManager
  /// Nil on a machine without one, which loses only what is asked over it.
  let bus: Bus?
  /// Called when lights or uinput may have come or gone, before the devices follow.
  var onSystemChange: () -> Void = {}
  private let sensor: RotationSensor?

  /// A rehearsal grabs nothing and writes nothing.
  init(
    _ settings: Settings, sysfs: Sysfs, isRehearsal: Bool, on loop: EventLoop, board: StatusBoard,
    log: Log? = nil
  ) throws(SystemError) {
    (self.loop, self.board) = (loop, board)
    bus = Bus(isSystem: true, on: loop)
    lights = Lights(sysfs, bus: bus, board: board, log: log, isRehearsal: isRehearsal)
    engine = Engine(settings: settings, readLevel: lights.level)
    engine.conditions.isRehearsal = isRehearsal
    devices = try DeviceManager(engine, on: loop, board: board)
    sensor = bus.map { [engine] in RotationSensor($0) { engine.sensedRotation = $0 } }

    lights.onChange = { [unowned self] in refresh() }
    devices.onSystemChange = { [unowned self] in
      onSystemChange()
      lights.scan()
    }
    let recheck = loop.timer { [lights] in lights.checkPower() }
    devices.onTouchBoundary = { [unowned self] traits, isBeginning in
      lights.checkPower()
      if lights.all.contains(where: { $0.isPanelOff }) { recheck.start(after: Self.wakingTime) }
      if isBeginning, traits.turnsWithMachine { sensor?.ask() }
    }
    engine.reports.sink { [lights] in
      if case .level(let light, let level, isFinal: false) = $0 { lights.set(level, of: light) }
    }
  }

  /// Finds the lights and devices that are there now.
  func start() {
    lights.scan()
    devices.scan()
  }

  /// Lets the devices follow a change of the settings or conditions.
  func refresh() {
    engine.conditions.lights = lights.all
    for light in [engine.settings.defaults.backlight, engine.settings.defaults.keyboardBacklight] {
      let isUsed = engine.settings.actions.contains { $0.light == light }
      let choice = engine.choice(for: light)
      board[light.kind.rawValue] =
        !isUsed ? nil : .init(topic: "backlight", text: "\(light.kind.rawValue): \(choice.summary)")
    }
    devices.reconcile()
  }
}
