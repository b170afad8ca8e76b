import Wire

extension Event {
  /// Reads an event of the service's socket from its JSON form. Fails if the event is unknown or malformed.
  /// Unknown fields are skipped, whatever they hold.
  package init?(_ json: JSON) {
    func text(_ key: String) -> String { json[key].text ?? "" }
    func flag(_ key: String) -> Bool { json[key] == .flag(true) }
    var update: GestureUpdate {
      GestureUpdate(
        name: text("name"), phase: text("phase"), device: text("device"), amount: json["amount"].number ?? 0,
        time: json["time"].number ?? 0)
    }
    switch text("event") {
    case "hello": self = .hello(version: json["version"].whole ?? 0)
    case "gesture": self = .gesture(update)
    case "command": self = .command(update)
    case "miss": self = .miss(name: text("name"), device: text("device"), reason: text("reason"))
    case "contact": self = .contact(device: text("device"), change: text("change"), reason: text("reason"))
    case "level":
      guard let value = json["value"].whole, let maximum = json["max"].whole,
        let percent = json["percent"].whole,
        maximum > 0, (0...100).contains(percent)
      else { return nil }
      var level = Level(
        light: text("light"), name: text("name"), value: value, maximum: maximum, percent: percent,
        isFinal: flag("final"))
      if case .flag(let isRising) = json["rising"] { level.isRising = isRising }
      level.isThroughDesktop = text("writer") == "desktop"
      level.membership = json["group"].text.map {
        Level.Membership(group: $0, isFollower: flag("follower"))
      }
      self = .level(level)
    case "needs":
      self = .needs(
        RequiredControls(monitors: flag("monitors"), volume: flag("volume"), layout: flag("layout")))
    case "check-lock":
      guard let id = json["id"].whole else { return nil }
      self = .lockQuestion(id: id)
    case "invitation": self = .invitation
    case "get", "set":
      guard let id = json["id"].whole, let maximum = json["max"].whole, let expiry = json["expiry"].number,
        maximum > 0, (json["value"].whole == nil) == (text("event") == "get")
      else { return nil }
      self = .request(
        LevelRequest(
          id: id, light: text("light"), control: json["name"].text, value: json["value"].whole,
          maximum: maximum,
          expiry: expiry))
    case "action": self = .action(name: text("name"), action: text("action"), keys: text("keys"))
    case "unhandled": self = .unhandled(name: text("name"), reason: text("reason"))
    case "touch":
      self = .touch(
        TouchOutcome(
          name: text("name"), device: text("device"), result: text("result"), reason: text("reason"),
          time: json["time"].number ?? 0))
    case "page": self = .page(text("text"))
    case "status":
      guard let topic = Status.Topic(rawValue: text("topic")) else { return nil }
      self = .status(
        Status(
          topic: topic, text("text"), flag("problem") ? .warning : .info, isWorking: flag("working"),
          device: json["device"].text, light: json["light"].text,
          lights: json["lights"].items.compactMap(\.text)))
    case "tree": self = .tree(text("text"))
    case "verdict":
      guard let id = json["id"].whole else { return nil }
      let refusal = PersonalFileResult.Refusal(
        line: json["line"].whole ?? 1, column: json["column"].whole ?? 1, reason: text("reason"))
      self = .verdict(PersonalFileResult(id: id, refusal: flag("accepted") ? nil : refusal))
    case "focus":
      self = .focus(FocusedWindow(application: text("app"), isFullscreen: flag("fullscreen")))
    case "pause": self = .pause(flag("paused") ? .on(until: json["until"].number) : .off)
    case "actions": self = .actions(OfferedActions(words: json["actions"].items.compactMap(\.text)))
    case "end": self = .end
    default: return nil
    }
  }
}
