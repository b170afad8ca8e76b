import Agent
import Config
import Formats
import Gestures
import Glibc
import Lights
import Linux
import TestSupport
import Wire
import X11

/// A session bus, a clock and programs in virtual time, with an agent running on them.
final class Session: MessageBus, Scheduler, ProcessLauncher, SessionEnvironment {
  struct Call {
    let endpoint: Endpoint
    let method: String
    let arguments: [BusValue]
    let time: Instant
  }

  final class Program: Child {
    let processID: Int32 = 42
    let arguments: [String]
    let variables: [String: String]
    var onExit: ((Ending) -> Void)?

    init(_ arguments: [String], _ variables: [String: String], _ onExit: @escaping (Ending) -> Void) {
      self.arguments = arguments
      self.variables = variables
      self.onExit = onExit
    }

    func kill() { exit(succeeded: false) }

    func exit(succeeded: Bool = true) {
      let onExit = onExit
      self.onExit = nil
      onExit?(.status(succeeded ? 0 : 1))
    }
  }

  private final class Alarm: Timer {
    var due: Instant?
    let handler: () -> Void

    init(_ handler: @escaping () -> Void) { self.handler = handler }
  }

  private(set) var now = ms(1000)
  var owned: Set<String> {
    didSet { for name in owned.symmetricDifference(oldValue) { replies += followers[name] ?? [] } }
  }
  /// What each method does, by name. Nil is an error. Those that are not listed succeed.
  var methods: [String: ([BusValue]) -> [BusValue]?] = [:]
  /// The properties of each object, by the last part of its path.
  var objects: [String: [String: BusValue]] = [:]
  /// The properties of objects that share a path, by their service.
  var objectsByService: [String: [String: BusValue]] = [:]
  /// Milliseconds that each call takes.
  var latency = 0.0
  let hardware = FakeHardware()
  var missingPrograms: Set<String> = []
  var panel: Light? = Light(name: "panel", kind: .backlight, maximum: 1000)
  var clones: [(original: String, clone: String)] = []
  var marks: Set<String> = []
  let uniqueName = ":1.7"
  var touchNodes = [
    TouchNode("event7", name: "Pad", isPad: true, isBuiltIn: true),
    TouchNode("event8", name: "Screen", isPad: false, isBuiltIn: true),
  ]
  var hasExternalMouse = false
  var variables: [String: String] = [:]
  var display: Display?
  var processes: [(id: Int32, name: String)] = [] {
    didSet {
      for gone in oldValue where !processes.contains(where: { $0 == gone }) { save("/proc/\(gone.id)") }
    }
  }
  var commandLines: [Int32: String] = [:]
  let ownSession: String? = "c2"
  var isInOtherSession = false
  var files: Set<String> = [] { didSet { for path in files.symmetricDifference(oldValue) { save(path) } } }
  /// The sockets that nobody listens on.
  var closedSockets: Set<String> = []
  /// Every connection that was made to a compositor's socket.
  private(set) var peers: [Peer] = []
  private(set) var runtimeFiles: [String: String] = [:]
  private(set) var calls: [Call] = []
  private(set) var programs: [Program] = []
  private(set) var log: [String] = []
  /// What the agent sent to the service.
  private(set) var lines: [(line: AgentLine, time: Instant)] = []
  private(set) var agent: Agent?
  private var alarms: [() -> Alarm?] = []
  private var replies: [() -> Void] = []
  private var followers: [String: [() -> Void]] = [:]
  private var listeners: [(rule: String, handler: ([BusValue]) -> Void)] = []
  private var served: [String: ([BusValue]) -> Void] = [:]
  private var watchers: [String: [() -> Void]] = [:]
  private var lastID = 0

  init(owning owned: Set<String> = [], _ config: String = "", prepare: (Session) -> Void = { _ in }) throws {
    self.owned = owned
    hardware.scheduler = self
    prepare(self)
    agent = try Agent(bus: self, scheduler: self, launcher: self, environment: self, hardware: hardware) {
      [unowned self] in
      log.append($0)
    }
    agent?.send = { [unowned self] in lines.append(($0, now)) }
    agent?.apply(try AgentConfig(ConfigFile.parse(Array(config.utf8))))
    agent?.handle(.invitation)
    wait(0)
    calls = []
  }

  var offers: [AgentCapabilities] {
    lines.compactMap { if case .offer(let offer) = $0.line { offer } else { nil } }
  }
  var offer: AgentCapabilities? { offers.last }

  /// Asks as the service does, and waits for an answer other than `busy`.
  @discardableResult
  func request(
    _ value: Int?, of control: String? = nil, outOf maximum: Int = 1000, expiringIn seconds: Double = 0.5
  ) -> AgentLine
    .Answer?
  {
    lastID += 1
    let expiry = now.seconds(since: .zero) + seconds
    agent?.handle(
      .request(
        LevelRequest(
          id: lastID, light: "backlight", control: control, value: value, maximum: maximum, expiry: expiry)))
    for _ in 0..<6000 {
      wait(1)
      if case .answer(lastID, let answer) = lines.last?.line, answer != .busy { return answer }
    }
    return nil
  }

  /// A drag that the service sends through the desktop.
  func dragThroughDesktop(_ percentages: [Int]) {
    request(nil)
    for percent in percentages {
      request(percent * 10)
      tell(percent, isThroughDesktop: true)
    }
    tell(percentages.last ?? 50, isFinal: true, isThroughDesktop: true)
    wait(100)
  }

  /// The offered controls, as the offer's line has them.
  var controls: [String] { offer?.controls.map { "\($0.name)=\($0.maximum)" } ?? [] }

  func need(_ needs: RequiredControls) {
    agent?.handle(.needs(needs))
    wait(500)
  }

  func tell(_ percent: Int, isFinal: Bool = false, isThroughDesktop: Bool) {
    var level = Level(
      light: "backlight", name: "panel", value: percent * 10, maximum: 1000, percent: percent,
      isFinal: isFinal)
    level.isThroughDesktop = isThroughDesktop
    agent?.handle(.level(level))
  }

  func emit(_ member: String, _ values: BusValue...) {
    for listener in listeners where listener.rule.contains("member='\(member)'") { listener.handler(values) }
    wait(0)
  }

  /// Calls a method of the agent's.
  func callAgent(_ method: String, _ values: BusValue...) {
    served[method]?(values)
    wait(0)
  }

  func save(_ name: String) {
    for watcher in watchers[name] ?? [] { watcher() }
    wait(0)
  }

  /// The service's events for a drag through these percentages, one each 16 ms.
  func drag(_ percentages: some Sequence<Int>, light: String = "backlight", name: String = "panel") {
    let steps = percentages.map { ($0, false) }
    for (percent, isFinal) in steps + steps.suffix(1).map({ ($0.0, true) }) {
      agent?.handle(
        .level(
          Level(
            light: light, name: name, value: percent * 10, maximum: 1000, percent: percent, isFinal: isFinal))
      )
      wait(16)
    }
    wait(100)
  }

  func wait(_ milliseconds: Double) {
    let end = now + .milliseconds(milliseconds)
    while true {
      while !replies.isEmpty { replies.removeFirst()() }
      let pending = alarms.compactMap { $0() }.compactMap { alarm in alarm.due.map { (alarm: alarm, due: $0) }
      }
      guard let next = pending.min(by: { $0.due < $1.due }), next.due <= end else { break }
      now = max(now, next.due)
      next.alarm.due = nil
      next.alarm.handler()
    }
    now = end
  }

  func calls(to method: String) -> [Call] { calls.filter { $0.method == method } }

  func call(
    _ endpoint: Endpoint, _ method: String, _ arguments: [BusValue], reply: @escaping ([BusValue]?) -> Void
  ) {
    calls.append(Call(endpoint: endpoint, method: method, arguments: arguments, time: now))
    let deliver = { [unowned self] in reply(answer(method, arguments, at: endpoint)) }
    guard latency > 0 else { return replies.append(deliver) }
    let alarm = Alarm(deliver)
    alarm.due = now + .milliseconds(latency)
    alarms.append { alarm }
  }

  private func answer(_ method: String, _ arguments: [BusValue], at endpoint: Endpoint) -> [BusValue]? {
    let (object, property) = (endpoint.path.fileName, arguments.dropFirst().first?.text ?? "")
    switch (method, arguments.last) {
    case ("Get", _): return (objectsByService[endpoint.service] ?? objects[object])?[property].map { [$0] }
    case ("GetAll", _): return objects[object].map { [.dictionary($0)] }
    case ("Set", .variant(let value)):
      objects[object]?[property] = value
      return []
    default: return methods[method, default: { _ in [] }](arguments)
    }
  }

  func follow(_ name: String, onChange: @escaping () -> Void) {
    // As on the real bus, the first answer goes only to those who followed before it came.
    if followers[name] == nil || !replies.isEmpty { replies.append(onChange) }
    followers[name, default: []].append(onChange)
  }

  func isOwned(_ name: String) -> Bool { owned.contains(name) }

  func onSignal(from service: String, matching rule: String, _ handler: @escaping ([BusValue]) -> Void) {
    listeners.append((rule, handler))
  }

  func isFirstTime(for name: String) -> Bool { marks.insert(name).inserted }

  func watch(config name: String, onChange: @escaping () -> Void) -> AnyObject? {
    watchers[name, default: []].append(onChange)
    return nil
  }

  func watch(file path: String, onChange: @escaping () -> Void) -> AnyObject? {
    watch(config: path, onChange: onChange)
  }

  func watchInputDevices(onChange: @escaping () -> Void) -> AnyObject? {
    watch(config: "/dev/input", onChange: onChange)
  }

  func watch(process id: Int32, onExit: @escaping () -> Void) -> AnyObject? {
    watch(config: "/proc/\(id)", onChange: onExit)
  }

  func commandLine(of process: Int32) -> String { commandLines[process] ?? "" }

  func fileExists(_ path: String) -> Bool { files.contains(path) }

  func onCall(
    from service: String, to method: String, at path: String, _ handler: @escaping ([BusValue]) -> Void
  ) {
    served[method] = handler
  }

  func variable(_ name: String) -> String? { variables[name] }

  func save(_ text: String, asRuntimeFile name: String) -> String? {
    runtimeFiles["/run/user/1000/" + name] = text
    return "/run/user/1000/" + name
  }

  func connect(
    to path: String, onBytes: @escaping (inout [UInt8]) -> Void, onClose: @escaping ([UInt8]) -> Void
  ) -> (any ByteStream)? {
    guard !closedSockets.contains(path) else { return nil }
    peers.append(Peer(path, onBytes, onClose))
    return peers.last
  }

  func openDisplay(onEvent: @escaping (XEvent) -> Void) -> (any XServer)? {
    display?.clients.append(onEvent)
    if display != nil { replies.append { [display] in display?.onEvent(.opened) } }
    return display
  }

  func timer(_ handler: @escaping () -> Void) -> any Timer {
    let alarm = Alarm(handler)
    alarms.append { [weak alarm] in alarm }
    return alarm
  }

  func launch(_ arguments: [String], adding variables: [String: String], onExit: @escaping (Ending) -> Void)
    throws(SystemError) -> any Child
  {
    guard !missingPrograms.contains(arguments[0]) else {
      throw SystemError("run \(arguments[0])", code: ENOENT)
    }
    let program = Program(arguments, variables, onExit)
    programs.append(program)
    return program
  }
}
