import Config
import Engine
import Gestures
import Lights
import Wire

/// Gives the screen one writer at a time. Where the desktop owns the brightness, a gesture's orders go to
/// the agent; if that fails, the rest of them go to sysfs. The engine cannot tell the difference. Orders for a light
/// that is not in sysfs go to the agent, or fail.
struct DesktopWriter {
  /// A light that an agent moves, from the read that starts a gesture.
  private struct Lease: Equatable {
    let light: String
    let client: ClientID
  }

  /// A gesture that went on without the agent that it began with.
  private struct Orphan {
    let lease: Lease
    var written: (light: Light, level: Int, time: Instant)?
  }

  /// How long an orphan's level is kept for the next agent, which systemd starts a second after a crash.
  private static let orphanLifetime = Duration.seconds(10)

  private(set) var agent: SocketServer.Agent?
  /// An agent that missed a deadline. It is asked nothing until it speaks, so it stalls only one gesture.
  private var silent: ClientID?
  /// The lease that the next gesture would get.
  private var offered: Lease?
  private var lease: Lease?
  private var requests = AgentRequests()
  private var orphan: Orphan?

  var deadline: Instant? { requests.deadline }

  /// The agent that may be asked.
  private var heeded: SocketServer.Agent? { agent?.id == silent ? nil : agent }

  /// Follows the seat's agent, and returns the lights that gestures can use with its help.
  mutating func update(_ agent: SocketServer.Agent?, isConsole: Bool, lights: [Light], _ turn: inout Turn)
    -> [Light]
  {
    self.agent = agent
    var lights = lights
    let isDesktopHeeded = !isConsole && turn.engine.settings.writer == .auto
    offered = heeded.flatMap { agent in
      agent.offer.extend(&lights, isDesktopHeeded: isDesktopHeeded).map {
        Lease(light: $0.name, client: agent.id)
      }
    }
    if lease != offered { endLease(because: "the agent or its desktop has gone", &turn) }
    let client = heeded?.id
    while let order = requests.take(where: { $0.client != client }) {
      turn.engine.complete(order.result(nil))
    }
    describe(lights, &turn)
    handOverOrphan(&turn)
    return lights
  }

  /// Sends an order to the agent or to the host.
  mutating func route(_ order: Order, _ turn: inout Turn) {
    switch order {
    case .readLevel(let light):
      if light.name == offered?.light { lease = offered }
      if light.name == orphan?.lease.light { orphan = nil }
      route(nil, for: light, &turn)
    case .writeLevel(let light, let level): route(level, for: light, &turn)
    case .pressKeys: turn.effects.append(.perform(order))
    }
  }

  /// Whether the request with this id waits for this client's answer.
  func awaits(_ id: Int, from client: ClientID) -> Bool { requests.awaits(id, from: client) }

  /// The report's event, which for a level says who wrote it.
  func attribute(_ report: Report) -> Event {
    let event = report.event
    guard case .level(let light, _, _, _, _) = report, light.route == .desktop || light.name == lease?.light,
      case .level(var level) = event
    else { return event }
    level.isThroughDesktop = true
    return .level(level)
  }

  /// Returns whether `update` is due.
  mutating func hear(_ answer: AgentLine.Answer, to id: Int, from client: ClientID, _ turn: inout Turn)
    -> Bool
  {
    if client == silent {
      silent = nil
      return true
    }
    guard let order = requests.hear(answer, to: id, from: client, at: turn.now) else { return false }
    if case .done(let found) = answer {
      turn.engine.complete(order.result(found))
    } else {
      fail(order, because: "the desktop refused", &turn)
    }
    return false
  }

  /// Returns whether `update` is due.
  mutating func fireDeadline(_ turn: inout Turn) -> Bool {
    var isDue = false
    while let order = requests.takeOverdue(at: turn.now) {
      // A monitor that hangs must not cost the other screens their agent.
      if order.light.isInSysfs || !order.wasBusy { (silent, isDue) = (order.client, true) }
      fail(order, because: nil, &turn)
    }
    return isDue
  }

  private mutating func route(_ level: Int?, for light: Light, _ turn: inout Turn) {
    if let lease, lease.light == light.name {
      requests.ask(lease.client, for: level, of: light, as: nil, &turn)
    } else if light.isInSysfs {
      useSysfs(level, for: light, &turn)
    } else if let client = heeded?.id,
      turn.engine.conditions.lights.contains(where: { $0.name == light.name })
    {
      requests.ask(
        client, for: level, of: light, as: light.name == Light.desktop.name ? nil : light.name, &turn)
    } else {
      turn.engine.complete(
        level.map { .wrote(light, level: $0, fault: "it has gone") } ?? .read(light, level: nil))
    }
  }

  private mutating func useSysfs(_ level: Int?, for light: Light, _ turn: inout Turn) {
    if let level, light.name == orphan?.lease.light { orphan?.written = (light, level, turn.now) }
    turn.effects.append(.perform(level.map { .writeLevel(light, $0) } ?? .readLevel(light)))
  }

  private mutating func fail(_ order: AgentRequests.Pending, because reason: String?, _ turn: inout Turn) {
    guard order.light.isInSysfs else { return turn.engine.complete(order.result(nil)) }
    endLease(because: reason, &turn)
    useSysfs(order.level, for: order.light, &turn)
  }

  private mutating func endLease(because reason: String?, _ turn: inout Turn) {
    guard let ended = lease else { return }
    lease = nil
    guard !turn.engine.areLightsAtRest else { return }
    orphan = Orphan(lease: ended)
    if let reason {
      turn.status.announce(
        Status(topic: "desktop", "desktop: \(reason), so the service writes the brightness", .warning))
    }
    if let order = requests.take(where: { $0.light.name == ended.light }) {
      useSysfs(order.level, for: order.light, &turn)
    }
  }

  /// An agent tells its desktop of a gesture's final level. One that came too late to hear it gets it now.
  private mutating func handOverOrphan(_ turn: inout Turn) {
    guard let offered, let orphan, offered.client != orphan.lease.client else { return }
    self.orphan = nil
    guard let (light, level, time) = orphan.written, turn.engine.areLightsAtRest,
      turn.now < time + Self.orphanLifetime
    else { return }
    turn.effects.append(.send(Report.level(light, level, isFinal: true).event, to: offered.client))
  }

  private func describe(_ lights: [Light], _ turn: inout Turn) {
    let reached = lights.filter { !$0.isInSysfs && $0.fault == nil }
    turn.status["agent"] = reached.isEmpty ? nil : .agentReaches(reached.map(\.name))
    turn.status["desktop"] = agent.map { agent in
      if offered != nil || reached.contains(where: { $0.route == .desktop }) { return .desktopWrites }
      let isSilent = agent.id == silent
      let state = isSilent ? "does not answer, so" : "runs, and"
      return Status(
        topic: "desktop", "desktop: the agent \(state) the service writes the brightness",
        isSilent ? .warning : .info)
    }
    turn.status["desktop notice"] = agent?.offer.notice.map {
      Status(topic: "desktop", "desktop: \($0.text)")
    }
  }
}
