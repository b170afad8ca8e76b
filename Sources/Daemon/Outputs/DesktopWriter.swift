import Config
import Engine
import Gestures
import Lights
import Wire

/// Gives the screen one writer at a time. Where the desktop owns the brightness, a gesture's orders go to
/// the agent; if that fails, the rest of them go to sysfs. The engine cannot tell the difference.
struct DesktopWriter {
  /// A light that an agent moves, from the read that starts a gesture.
  private struct Lease: Equatable {
    let light: String
    let client: ClientID
  }

  /// The order that the agent has in hand.
  private struct Pending {
    let light: Light
    /// Nil reads the level.
    let level: Int?
    var deadline: Instant
    let lastDeadline: Instant
  }

  /// A gesture that went on without the agent that it began with.
  private struct Orphan {
    let lease: Lease
    var written: (light: Light, level: Int, time: Instant)?
  }

  /// How long an agent may be silent. One that waits for a slow desktop says so, well within this.
  private static let silence = Duration.milliseconds(500)
  /// How long it may say so: a second more than it waits for the desktop to take a level.
  private static let patience = Duration.seconds(6)
  /// How long an orphan's level is kept for the next agent, which systemd starts a second after a crash.
  private static let orphanLifetime = Duration.seconds(10)

  private(set) var agent: SocketServer.Agent?
  /// An agent that missed a deadline. It is asked nothing until it speaks, so it stalls only one gesture.
  private var silent: ClientID?
  /// The lease that the next gesture would get.
  private var offered: Lease?
  private var lease: Lease?
  private var pending: Pending?
  /// Of the last request.
  private var id: Int32 = 0
  private var orphan: Orphan?

  var deadline: Instant? { pending?.deadline }

  /// Follows the seat's agent, and returns the lights that gestures can use with its help.
  mutating func update(_ agent: SocketServer.Agent?, isConsole: Bool, lights: [Light], _ turn: inout Turn)
    -> [Light]
  {
    self.agent = agent
    var lights = lights
    offered = nil
    if let agent, let brightness = agent.offer.brightness, agent.id != silent, !isConsole,
      turn.engine.settings.writer == .auto
    {
      // The desktop chooses its backlight as we do by default. One that the config names may be another.
      let panel = LightChoice(LightSettings(.backlight), among: lights).best
      if panel == nil { lights.append(.desktop) }
      if let index = lights.firstIndex(of: panel ?? .desktop), panel == nil || brightness == .panel {
        lights[index].fault = nil
        offered = Lease(light: lights[index].name, client: agent.id)
      }
    }
    if lease != offered { endLease(because: "the agent or its desktop has gone", &turn) }
    describe(&turn)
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

  /// Says who wrote a level.
  func attribute(_ event: Event) -> Event {
    guard case .level(var level) = event, level.name == lease?.light else { return event }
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
    guard let order = pending, client == lease?.client, id == self.id else { return false }
    switch answer {
    case .busy: pending?.deadline = min(turn.now + Self.silence, order.lastDeadline)
    case .refused: endLease(because: "the desktop refused", &turn)
    case .done(let found):
      pending = nil
      turn.engine.complete(
        order.level.map { .wrote(order.light, level: $0, fault: nil) } ?? .read(order.light, level: found))
    }
    return false
  }

  /// Returns whether `update` is due.
  mutating func fireDeadline(_ turn: inout Turn) -> Bool {
    guard let deadline, deadline <= turn.now else { return false }
    silent = lease?.client
    endLease(because: nil, &turn)
    return true
  }

  private mutating func route(_ level: Int?, for light: Light, _ turn: inout Turn) {
    guard let lease, lease.light == light.name else { return useSysfs(level, for: light, &turn) }
    let deadline = turn.now + Self.silence
    pending = Pending(light: light, level: level, deadline: deadline, lastDeadline: turn.now + Self.patience)
    id = id == .max ? 1 : id + 1
    let request = LevelRequest(
      id: Int(id), light: light.kind.rawValue, value: level, maximum: light.maximum,
      expiry: deadline.seconds(since: .zero))
    turn.effects.append(.send(.request(request), to: lease.client))
  }

  private mutating func useSysfs(_ level: Int?, for light: Light, _ turn: inout Turn) {
    guard light != .desktop else {
      return turn.engine.complete(
        level.map { .wrote(light, level: $0, fault: "it has no backlight") } ?? .read(light, level: nil))
    }
    if let level, light.name == orphan?.lease.light { orphan?.written = (light, level, turn.now) }
    turn.effects.append(.perform(level.map { .writeLevel(light, $0) } ?? .readLevel(light)))
  }

  private mutating func endLease(because reason: String?, _ turn: inout Turn) {
    guard let ended = lease else { return }
    lease = nil
    guard !turn.engine.areLightsAtRest else { return }
    orphan = Orphan(lease: ended)
    if let reason {
      let outcome =
        ended.light == Light.desktop.name ? "the brightness stays" : "the service writes the brightness"
      turn.status.announce(Status(topic: "desktop", "desktop: \(reason), so \(outcome)", .warning))
    }
    guard let order = pending else { return }
    pending = nil
    useSysfs(order.level, for: order.light, &turn)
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

  private func describe(_ turn: inout Turn) {
    turn.status["desktop"] = agent.map { agent in
      if offered != nil { return .desktopWrites }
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
