import Agent
import Config
import Formats
import Gestures
import Glibc
import Linux
import TestSupport
import Wire

/// A session bus, a clock and programs in virtual time, with an agent running on them.
final class Session: MessageBus, Scheduler, ProcessLauncher {
  struct Call {
    let endpoint: Endpoint
    let method: String
    let arguments: [BusValue]
    let time: Instant
  }

  final class Program: Child {
    let arguments: [String]
    let variables: [String: String]
    var onExit: (() -> Void)?

    init(_ arguments: [String], _ variables: [String: String], _ onExit: @escaping () -> Void) {
      self.arguments = arguments
      self.variables = variables
      self.onExit = onExit
    }

    func kill() { exit() }

    func exit() {
      let onExit = onExit
      self.onExit = nil
      onExit?()
    }
  }

  private final class Alarm: Timer {
    var due: Instant?
    let handler: () -> Void

    init(_ handler: @escaping () -> Void) { self.handler = handler }
  }

  private(set) var now = ms(1000)
  var owned: Set<String>
  /// The answers to methods and to property reads, by name.
  var answers: [String: BusValue] = [:]
  var missingPrograms: Set<String> = []
  private(set) var calls: [Call] = []
  private(set) var programs: [Program] = []
  private(set) var log: [String] = []
  private(set) var agent: Agent?
  private var alarms: [() -> Alarm?] = []
  private var replies: [() -> Void] = []

  init(owning owned: Set<String> = [], _ config: String = "") throws {
    self.owned = owned
    agent = try Agent(bus: self, scheduler: self, launcher: self) { [unowned self] in log.append($0) }
    agent?.apply(try AgentConfig(ConfigFile.parse(Array(config.utf8))))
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
    let answer = answers[method == "Get" ? arguments.last?.text ?? "" : method]
    replies.append { reply(answer.map { [$0] } ?? []) }
  }

  func follow(_ name: String, onChange: @escaping () -> Void) { replies.append(onChange) }

  func isOwned(_ name: String) -> Bool { owned.contains(name) }

  func onSignal(from service: String, matching rule: String, _ handler: @escaping ([BusValue]) -> Void) {}

  func timer(_ handler: @escaping () -> Void) -> any Timer {
    let alarm = Alarm(handler)
    alarms.append { [weak alarm] in alarm }
    return alarm
  }

  func launch(_ arguments: [String], adding variables: [String: String], onExit: @escaping () -> Void)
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
