import Config
import Daemon
import Engine
import Gestures
import Glibc
import Lights
import Linux
import Multitouch
import TestSupport
import Testing
import Wire

let drag = [Finger].row(landing: [0, 0, 0], until: 300, velocity: .heading(0, speed: 40))
let pointing = [Finger(0...300, x: 20, y: 40, velocity: .heading(90))]
let tap = [Finger].row(landing: [0, 0, 0], until: 70)

/// A kernel, udev and logind in virtual time, with a daemon running on them.
final class Machine {
  final class Pad {
    let record: UdevRecord
    let hardware: Hardware
    var isOpen = false
    var isWatched = false
    var isGrabbed = false
    var hasClone = false
    var clones = 0
    var isTouched = false
    /// Every event so far, which stands for a snapshot.
    var history: [InputEvent] = []
    var worksInTabletMode = false
    var forwarded: [InputEvent] = []
    /// The error that each of these steps gives.
    var failures: [Step: Int32] = [:]
    var cloneDefect: String?
    var isUdevStalled = false

    enum Step { case open, clone, watch, grab, write }

    init(_ number: Int, _ hardware: Hardware, _ properties: [String: String]) {
      self.hardware = hardware
      let kind = hardware.isScreen ? "ID_INPUT_TOUCHSCREEN" : "ID_INPUT_TOUCHPAD"
      record = UdevRecord(
        syspath: "/sys/devices/input\(number)/event\(number)", name: hardware.description.name,
        properties: properties.merging([kind: "1"]) { $1 })
    }

    var desktop: Observer {
      Observer(forwarded, of: hardware.description.clone(as: record.kind ?? .touchpad))
    }
  }

  static let user: UInt32 = 1000
  static let lid = {
    var record = UdevRecord(
      syspath: "/sys/devices/input99/event99", name: "Lid", properties: ["ID_INPUT_SWITCH": "1"])
    record.switches = "1"
    return record
  }()

  private(set) var daemon: Daemon
  private(set) var now = ms(1_000_000)
  var pads: [Pad] = []
  var lights = [Light(name: "panel", kind: .backlight, maximum: 1000)]
  var level: Int? = 500
  var writeFault: String?
  var keyFault: String?
  /// While set, the light's output commands wait here.
  var blockedCommands: [OutputCommand]?
  var isLidClosed = false
  var canOpenLid = true
  var hasBus = true
  var isLocked: Bool? = false
  /// While set, the check of a personal file cannot start.
  var lacksThreads = false
  /// Gets each event that is sent to a client, and returns the lines that it says at once.
  var respond: (Event, ClientID) -> [AgentLine] = { _, _ in [] }
  private(set) var effects: [Effect] = []
  private var queue: [DaemonEvent] = []
  private var listedLights: [Light] = []
  private var plugged = 0

  init(
    _ config: String = "", mode: Daemon.Mode = .service(isVerbose: false),
    prepare: (Machine) -> Void = { _ in }
  )
    throws
  {
    daemon = Daemon(try Config(toml: config), mode: mode)
    pads = [makePad(.pad)]
    prepare(self)
    post(.seat(.sessionChanged(Seat.Session(id: "1", user: Self.user, isGreeter: false))))
    post(.start)
    wait(600)
  }

  var pad: Pad { pads[0] }
  var log: [String] { effects.compactMap { if case .log(let status) = $0 { status.text } else { nil } } }
  var warnings: [String] {
    effects.compactMap { if case .log(let status) = $0, status.isProblem { status.text } else { nil } }
  }
  var presses: Int { effects.count { if case .perform(.pressKeys) = $0 { true } else { false } } }

  func heard(by client: ClientID) -> [Event] {
    effects.compactMap { if case .send(let event, client) = $0 { event } else { nil } }
  }

  func makePad(_ hardware: Hardware, _ properties: [String: String] = [:]) -> Pad {
    plugged += 1
    return Pad(plugged, hardware, properties)
  }

  @discardableResult
  func plug(_ hardware: Hardware = .pad, _ properties: [String: String] = [:]) -> Pad {
    let pad = makePad(hardware, properties)
    pads.append(pad)
    post(.deviceAppeared(pad.record))
    wait(600)
    return pad
  }

  func connect(_ client: ClientID, user: UInt32 = Machine.user, _ line: String) {
    post(.client(client, .connected(user: user)))
    post(.client(client, .line(ArraySlice(line.utf8))))
  }

  func reload(_ config: String, isRequested: Bool = false) throws {
    post(.configRead(try Config(toml: config), isRequested: isRequested))
  }

  func closeLid(_ isClosed: Bool) {
    isLidClosed = isClosed
    post(.device(Self.lid.syspath, .libinput(.lid(isClosed: isClosed))))
  }

  func lock(_ isLocked: Bool) {
    self.isLocked = isLocked
    post(.seat(.lockMayHaveChanged))
  }

  func wait(_ milliseconds: Double) { wait(until: now + .milliseconds(milliseconds)) }

  /// Plays a touch from now on, and does something else at each of the given milliseconds.
  func play(
    _ fingers: [Finger], on target: Pad? = nil, rest: Double = 500,
    at actions: [Double: () throws -> Void] = [:]
  ) {
    let (pad, start) = (target ?? pad, now)
    let events = pad.hardware.events(fingers)
    var actions = actions.sorted { $0.key < $1.key }[...]
    for frame in fingers.frames {
      let time = start + (frame.time - .zero)
      wait(until: time)
      while let action = actions.first, ms(action.key) <= frame.time {
        actions.removeFirst()
        #expect(throws: Never.self) { try action.value() }
      }
      pad.isTouched = !frame.contacts.isEmpty
      let raw = events.filter { $0.time == frame.time }.map {
        InputEvent(at: time, $0.type, $0.code, $0.value)
      }
      pad.history += raw
      if pad.isWatched, !raw.isEmpty { post(.device(pad.record.syspath, .input(raw[...], lastWrite: .zero))) }
      guard pad.isOpen, !pad.isGrabbed else { continue }
      post(.device(pad.record.syspath, .libinput(.frame(Frame(at: time, contacts: frame.contacts)))))
    }
    wait(rest)
  }

  func post(_ event: DaemonEvent) {
    queue.append(event)
    while !queue.isEmpty {
      var batch: [Effect] = []
      daemon.handle(queue.removeFirst(), at: now, effects: &batch)
      effects += batch
      for effect in batch { perform(effect) }
    }
  }

  func unblockOrders() {
    let outputCommands = blockedCommands ?? []
    blockedCommands = nil
    for outputCommand in outputCommands { post(.completed(result(of: outputCommand))) }
  }

  private func wait(until time: Instant) {
    while let due = daemon.deadline, due <= time {
      now = max(now, due)
      post(.deadline)
    }
    now = max(now, time)
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .listDevices: queue.append(.devicesListed(pads.map(\.record) + [Self.lid]))
    case .device(let id, .openSwitch):
      queue.append(.device(id, canOpenLid ? .libinput(.lid(isClosed: isLidClosed)) : .switchOpenFailed))
    case .device(let id, let effect):
      guard let pad = pads.first(where: { $0.record.syspath == id }), let event = perform(effect, on: pad)
      else { return }
      queue.append(.device(id, event))
    case .checkPanelPower where lights != listedLights, .listLights:
      listedLights = lights
      queue.append(.lightsListed(lights))
    case .provideKeyboard: queue.append(.keyboardProvided(fault: nil))
    case .perform(let outputCommand):
      if blockedCommands != nil {
        blockedCommands?.append(outputCommand)
      } else {
        queue.append(.completed(result(of: outputCommand)))
      }
    case .send(let event, let client):
      queue += respond(event, client).map { .client(client, .line(ArraySlice($0.text.utf8.dropLast()))) }
    case .checkSettings where lacksThreads:
      queue.append(.settingsCheckFailed(SystemError("start a thread", code: EAGAIN)))
    case .checkSettings(let check): queue.append(.settingsChecked(check.run()))
    case .connectBus: queue.append(.seat(hasBus ? .busConnected : .busLost))
    case .askLock(let session): queue.append(.seat(.lockHint(session: session, isLocked: isLocked)))
    default: break
    }
  }

  private func result(of outputCommand: OutputCommand) -> OutputCommand.Result {
    switch outputCommand {
    case .readLevel(let light): return .read(light, level: level)
    case .pressKeys(let press): return .pressed(press, fault: keyFault)
    case .writeLevel(let light, let new):
      if writeFault == nil { level = new }
      return .wrote(light, level: new, fault: writeFault)
    }
  }

  private func perform(_ effect: DeviceEffect, on pad: Pad) -> DeviceEvent? {
    func error(_ step: Pad.Step) -> SystemError? {
      pad.failures[step].map { SystemError("\(step)", code: $0) }
    }
    switch effect {
    case .open:
      if let error = error(.open) { return .openFailed(error) }
      pad.isOpen = true
      let description = pad.hardware.description
      return Geometry(description, kind: pad.record.kind ?? .touchpad).map {
        var traits = DeviceTraits(name: description.name, description, $0)
        traits.isBuiltIn = pad.record.isBuiltIn
        traits.worksInTabletMode = pad.worksInTabletMode
        return .opened(traits)
      }
    case .close: pad.isOpen = false
    case .grab(.makeClone):
      if let error = error(.clone) { return .cloneFailed(error) }
      pad.hasClone = true
      pad.clones += 1
      return pad.isUdevStalled ? nil : .cloneAnnounced(defect: pad.cloneDefect)
    case .grab(.watch):
      if let error = error(.watch) { return .nodeFailed(error) }
      pad.isWatched = true
    case .grab(.grabIfIdle) where pad.isTouched: return .grabDeferred(snapshot: pad.history)
    case .grab(.grabIfIdle), .grab(.liftContactsAndGrab):
      if let error = error(.grab) { return .nodeFailed(error) }
      pad.isGrabbed = true
      return .grabbed(snapshot: [.report(at: now)])
    case .grab(.snapshot): return .snapshot([.report(at: now)])
    case .grab(.forward(let events)):
      if let error = error(.write) { return .cloneFailed(error) }
      pad.forwarded += events
    case .grab(.release):
      pad.isGrabbed = false
      pad.isWatched = false
      pad.hasClone = false
    case .openSwitch, .closeSwitch: break
    }
    return nil
  }
}
