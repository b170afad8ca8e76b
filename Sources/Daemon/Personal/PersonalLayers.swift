import Config
import Gestures
import Linux
import Wire

/// Holds the system's settings and the personal files that agents have sent to override them, and decides
/// which settings are in force.
struct PersonalLayers {
  /// One agent's personal file, and the result of checking that file.
  private struct Layer {
    let client: ClientID
    var draft = SettingsCheck.Outline()
    var newest: (id: Int, outline: SettingsCheck.Outline)?
    var lastGood = SettingsCheck.Outline()
    /// Whether `settings` and `refusedLine` result from the newest personal file and the current system file.
    var isChecked = true
    var settings: (value: Settings, toml: String)?
    var refusedLine: Int?
  }

  /// The state of the worker that checks personal files one at a time.
  private enum Checker {
    case free
    case busy
    case resting(until: Instant)
  }

  /// The maximum bytes in a personal file, including line breaks. No line of an outline is shorter than 16
  /// bytes, so the breaks add at most a sixteenth.
  private static let draftLimit = PersonalFile.sizeLimit / 16 * 17
  /// The delay after each check, which limits how often all clients together can cause the recognizers to be
  /// rebuilt.
  private static let rest = Duration.milliseconds(250)
  /// The pause after a check that could not start, in which the machine may free a thread or some memory.
  private static let restAfterFailure = Duration.seconds(10)
  private static let failureKey = "settings check"

  /// The time at which a waiting check may start.
  private(set) var deadline: Instant?
  private var system: Config
  private var systemText: String
  /// The agents' layers, in the order in which the agents first sent a setting.
  private var layers: [Layer] = []
  private var checker = Checker.free

  init(system: Config) {
    self.system = system
    systemText = system.toml
  }

  var systemSettings: Settings { system.settings }

  /// Replaces the system's config. A personal setting that the old config allowed may be forbidden now, so no
  /// personal file applies until it has been checked again.
  mutating func replace(system next: Config) {
    guard next != system else { return }
    let isSame = next.toml == systemText
    (system, systemText) = (next, next.toml)
    for index in layers.indices where layers[index].newest != nil {
      layers[index].isChecked = false
      if !isSame { layers[index].settings = nil }
    }
  }

  /// Adds a line to the file that `client` is sending. Returns false if the file now exceeds its size limit.
  mutating func append(_ line: ArraySlice<UInt8>, from client: ClientID) -> Bool {
    let index = index(of: client)
    layers[index].draft += line + [UInt8(ascii: "\n")]
    return layers[index].draft.count <= Self.draftLimit
  }

  mutating func finishFile(id: Int, from client: ClientID) {
    let index = index(of: client)
    layers[index].newest = (id, layers[index].draft)
    (layers[index].draft, layers[index].isChecked) = ([], false)
  }

  /// Records that a check could not start. The file stays unchecked, so its check is retried.
  mutating func noteFailedCheck(_ error: SystemError, _ context: inout EventContext) {
    checker = .resting(until: context.now + Self.restAfterFailure)
    context.status[Self.failureKey] = Status(
      topic: .service, "\(error); personal settings wait until the service can try again", .warning)
  }

  mutating func take(_ outcome: SettingsCheck.Outcome, _ context: inout EventContext) {
    context.status[Self.failureKey] = nil
    checker = .resting(until: context.now + Self.rest)
    let check = outcome.check
    guard check.system == system, let index = layers.firstIndex(where: { $0.client == check.client }) else {
      return
    }
    layers[index].isChecked = layers[index].newest.map { $0 == (check.id, check.newest) } ?? true
    (layers[index].settings, layers[index].refusedLine) = (outcome.settings, outcome.problem?.position.line)
    if outcome.problem == nil { layers[index].lastGood = check.newest }
    let refusal = outcome.problem.map {
      PersonalFileResult.Refusal(line: $0.position.line, column: $0.position.column, reason: $0.message)
    }
    context.effects.append(
      .send(.verdict(PersonalFileResult(id: check.id, refusal: refusal)), to: check.client))
  }

  /// Starts the next check, and returns the settings that should be in force.
  mutating func settings(for agents: SocketServer.Agents, _ context: inout EventContext) -> Settings {
    layers.removeAll { !agents.all.contains($0.client) }
    let active = layers.filter { agents.atSeat.contains($0.client) }
    check(active.first { !$0.isChecked }, &context)
    let layer = active.last { $0.settings != nil } ?? active.last
    context.files.config = layer?.settings?.toml ?? systemText
    // The status omits the reason for a refusal, because the reason would put the user's own text into root's
    // journal.
    let refusal = layer?.refusedLine.map {
      "line \($0) is refused, so \(layer?.settings == nil ? "the system's" : "the last good") settings hold"
    }
    context.status["personal"] = (refusal ?? layer?.settings.map { _ in "in force" }).map {
      Status(topic: .personal, "personal settings: " + $0, isWorking: refusal == nil)
    }
    return layer?.settings?.value ?? system.settings
  }

  private mutating func check(_ layer: Layer?, _ context: inout EventContext) {
    deadline = nil
    guard let layer, let newest = layer.newest else { return }
    switch checker {
    case .busy: break
    case .resting(let until) where context.now < until: deadline = until
    case .resting, .free:
      checker = .busy
      let check = SettingsCheck(
        client: layer.client, id: newest.id, newest: newest.outline, lastGood: layer.lastGood, system: system)
      context.effects.append(.checkSettings(check))
    }
  }

  private mutating func index(of client: ClientID) -> Int {
    if let index = layers.firstIndex(where: { $0.client == client }) { return index }
    layers.append(Layer(client: client))
    return layers.count - 1
  }
}
