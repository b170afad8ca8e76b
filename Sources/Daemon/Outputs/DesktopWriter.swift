import Config
import Engine
import Gestures
import Lights
import Wire

/// Routes each read or write of a light to the agent or to sysfs, so that a screen has one writer at a time.
///
/// Where the desktop owns the brightness, a gesture's output commands go to the agent. If the agent fails,
/// the gesture's remaining commands go to sysfs, and the engine sees no difference. Commands for a light that
/// is not in sysfs go to the agent, or fail.
struct DesktopWriter {
  /// The assignment of a light to an agent, which then writes that light. It begins with the read that starts
  /// a gesture.
  private struct Lease: Equatable {
    let light: String
    let client: ClientID
  }

  /// A gesture that lost its agent midway, and continued through sysfs.
  private struct InterruptedGesture {
    let lease: Lease
    var written: (light: Light, level: Int, time: Instant)?
  }

  /// How long an interrupted gesture's level is kept for the next agent, which systemd starts a second after
  /// a crash.
  private static let interruptedLifetime = Duration.seconds(10)

  private(set) var agent: SocketServer.Agent?
  /// An agent that missed a deadline. That agent gets no requests until it answers, so it stalls only one
  /// gesture.
  private var unresponsiveAgent: ClientID?
  /// The lease that the next gesture would get.
  private var offered: Lease?
  private var lease: Lease?
  private var requests = AgentRequests()
  private var interrupted: InterruptedGesture?

  var deadline: Instant? { requests.deadline }

  /// The seat's agent, unless that agent has missed a deadline.
  private var responsiveAgent: SocketServer.Agent? { agent?.id == unresponsiveAgent ? nil : agent }

  /// Records the seat's current agent, and returns the lights that gestures can use, including the agent's
  /// lights.
  mutating func update(
    _ agent: SocketServer.Agent?, isConsole: Bool, lights: [Light], _ context: inout EventContext
  ) -> [Light] {
    self.agent = agent
    var lights = lights
    let usesDesktop = !isConsole && context.engine.settings.writer == .auto
    offered = responsiveAgent.flatMap { agent in
      agent.offer.extend(&lights, usesDesktop: usesDesktop).map {
        Lease(light: $0.name, client: agent.id)
      }
    }
    if lease != offered { endLease(because: "the agent or its desktop has gone", &context) }
    let client = responsiveAgent?.id
    while let request = requests.take(where: { $0.client != client }) {
      context.engine.complete(request.result(nil))
    }
    describe(lights, &context)
    handOverInterruptedGesture(&context)
    return lights
  }

  /// Sends an output command to the agent or to the host.
  mutating func route(_ command: OutputCommand, _ context: inout EventContext) {
    switch command {
    case .readLevel(let light):
      if light.name == offered?.light { lease = offered }
      if light.name == interrupted?.lease.light { interrupted = nil }
      route(nil, for: light, &context)
    case .writeLevel(let light, let level): route(level, for: light, &context)
    case .pressKeys: context.effects.append(.perform(command))
    }
  }

  /// Whether the request with this id waits for this client's answer.
  func awaits(_ id: Int, from client: ClientID) -> Bool { requests.awaits(id, from: client) }

  /// Returns the socket event for a report. A level event also says whether the desktop wrote the level.
  func attribute(_ report: Report) -> Event {
    let event = report.event
    guard case .level(let light, _, _, _, _) = report, light.route == .desktop || light.name == lease?.light,
      case .level(var level) = event
    else { return event }
    level.isThroughDesktop = true
    return .level(level)
  }

  mutating func handle(
    _ answer: AgentLine.Answer, to id: Int, from client: ClientID, _ context: inout EventContext
  ) {
    if client == unresponsiveAgent { return setUnresponsive(nil, &context) }
    guard let request = requests.handle(answer, to: id, from: client, at: context.now) else { return }
    guard case .done(let found) = answer else {
      return fail(request, because: "the desktop refused", &context)
    }
    context.engine.complete(request.result(found))
  }

  /// Fails the overdue requests.
  mutating func fireDeadline(_ context: inout EventContext) {
    while let request = requests.take(where: { [now = context.now] in $0.deadline <= now }) {
      // An agent that was only busy with a hung monitor stays in use, because the other screens still need
      // that agent.
      if request.light.isInSysfs || !request.wasBusy { setUnresponsive(request.client, &context) }
      fail(request, because: nil, &context)
    }
  }

  private mutating func setUnresponsive(_ agent: ClientID?, _ context: inout EventContext) {
    unresponsiveAgent = agent
    context.needsRefresh = true
  }

  private mutating func route(_ level: Int?, for light: Light, _ context: inout EventContext) {
    if let lease, lease.light == light.name {
      requests.ask(lease.client, for: level, of: light, as: nil, &context)
    } else if light.isInSysfs {
      useSysfs(level, for: light, &context)
    } else if let client = responsiveAgent?.id,
      context.engine.conditions.lights.contains(where: { $0.name == light.name })
    {
      requests.ask(
        client, for: level, of: light, as: light.name == Light.desktop.name ? nil : light.name, &context)
    } else {
      context.engine.complete(
        level.map { .wrote(light, level: $0, fault: "it has gone") } ?? .read(light, level: nil))
    }
  }

  private mutating func useSysfs(_ level: Int?, for light: Light, _ context: inout EventContext) {
    if let level, light.name == interrupted?.lease.light {
      interrupted?.written = (light, level, context.now)
    }
    context.effects.append(.perform(level.map { .writeLevel(light, $0) } ?? .readLevel(light)))
  }

  private mutating func fail(
    _ request: AgentRequests.Pending, because reason: String?, _ context: inout EventContext
  ) {
    guard request.light.isInSysfs else { return context.engine.complete(request.result(nil)) }
    endLease(because: reason, &context)
    useSysfs(request.level, for: request.light, &context)
  }

  private mutating func endLease(because reason: String?, _ context: inout EventContext) {
    guard let ended = lease else { return }
    lease = nil
    guard !context.engine.areLightsAtRest else { return }
    interrupted = InterruptedGesture(lease: ended)
    if let reason {
      context.status.announce(
        Status(topic: .desktop, "desktop: \(reason), so the service writes the brightness", .warning))
    }
    if let request = requests.take(where: { $0.light.name == ended.light }) {
      useSysfs(request.level, for: request.light, &context)
    }
  }

  /// Sends an interrupted gesture's final level to a new agent. Agents pass that level on to their desktop,
  /// and this agent started too late to receive it.
  private mutating func handOverInterruptedGesture(_ context: inout EventContext) {
    guard let offered, let interrupted, offered.client != interrupted.lease.client else { return }
    self.interrupted = nil
    guard let (light, level, time) = interrupted.written, context.engine.areLightsAtRest,
      context.now < time + Self.interruptedLifetime
    else { return }
    context.effects.append(.send(Report.level(light, level, isFinal: true).event, to: offered.client))
  }

  private func describe(_ lights: [Light], _ context: inout EventContext) {
    let reached = lights.filter { !$0.isInSysfs && $0.fault == nil }
    let names = reached.map(\.name)
    let text = "the agent lets gestures set " + names.joined(separator: ", ")
    context.status["agent"] =
      names.isEmpty ? nil : Status(topic: .agent, text, isWorking: true, lights: names)
    context.status["desktop"] = agent.map { agent in
      let isSilent = agent.id == unresponsiveAgent
      let work =
        offered != nil || reached.contains { $0.route == .desktop }
        ? "sets the brightness through the desktop"
        : "\(isSilent ? "does not answer, so" : "runs, and") the service writes the brightness"
      return Status(
        topic: .desktop, "desktop: the agent \(work)", isSilent ? .warning : .info, isWorking: !isSilent)
    }
    context.status["desktop notice"] = agent?.offer.notice.map {
      Status(topic: .desktop, "desktop: \($0.text)")
    }
  }
}
