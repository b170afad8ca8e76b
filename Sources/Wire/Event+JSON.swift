extension Event {
  /// Appends the event as one line of JSON, and allocates nothing if `output` has room.
  package func write(to output: inout [UInt8]) {
    JSONObject.write(name, to: &output) { object in
      switch self {
      case .hello(let version): object.add("version", version)
      case .gesture(let update), .command(let update):
        object.add("name", update.name)
        object.add("phase", update.phase)
        object.add("device", update.device)
        object.add("amount", update.amount)
        object.add("time", update.time)
      case .miss(let name, let device, let reason):
        object.add("name", name)
        object.add("device", device)
        object.add("reason", reason)
      case .contact(let device, let change, let reason):
        object.add("device", device)
        object.add("change", change)
        object.add("reason", reason)
      case .level(let level):
        object.add("light", level.light)
        object.add("name", level.name)
        object.add("value", level.value)
        object.add("max", level.maximum)
        object.add("percent", level.percent)
        object.add("final", level.isFinal)
        if let isRising = level.isRising { object.add("rising", isRising) }
        if level.isThroughDesktop { object.add("writer", "desktop") }
        if let membership = level.membership { object.add("group", membership.group) }
        if level.isFollower { object.add("follower", true) }
      case .lockQuestion(let id): object.add("id", id)
      case .needs(let needs):
        object.add("monitors", needs.monitors)
        object.add("volume", needs.volume)
        object.add("layout", needs.layout)
      case .request(let request):
        object.add("id", request.id)
        object.add("light", request.light)
        if let control = request.control { object.add("name", control) }
        if let value = request.value { object.add("value", value) }
        object.add("max", request.maximum)
        object.add("expiry", request.expiry)
      case .action(let name, let action, let keys):
        object.add("name", name)
        object.add("action", action)
        object.add("keys", keys)
      case .touch(let outcome):
        object.add("name", outcome.name)
        object.add("device", outcome.device)
        object.add("result", outcome.result)
        object.add("reason", outcome.reason)
        object.add("time", outcome.time)
      case .page(let text): object.add("text", text)
      case .unhandled(let name, let reason):
        object.add("name", name)
        object.add("reason", reason)
      case .status(let status):
        object.add("topic", status.topic.rawValue)
        object.add("text", status.text)
        object.add("problem", status.isProblem)
        if status.isWorking { object.add("working", true) }
        if let device = status.device { object.add("device", device) }
        if let light = status.light { object.add("light", light) }
        if !status.lights.isEmpty { object.add("lights", status.lights) }
      case .tree(let text): object.add("text", text)
      case .verdict(let verdict):
        object.add("id", verdict.id)
        object.add("accepted", verdict.refusal == nil)
        guard let refusal = verdict.refusal else { break }
        object.add("line", refusal.line)
        object.add("column", refusal.column)
        object.add("reason", refusal.reason)
      case .focus(let window):
        object.add("app", window.application ?? "")
        object.add("fullscreen", window.isFullscreen)
      case .pause(let pause):
        object.add("paused", pause != .off)
        if case .on(let until?) = pause { object.add("until", until) }
      case .actions(let offer): object.add("actions", offer.words)
      case .invitation, .end: break
      case .summary(let claimed, let start, let end):
        object.add("claimed", claimed)
        object.add("brightness_start", start)
        object.add("brightness_end", end)
      }
    }
  }

  /// The value of the `event` field in the event's JSON.
  package var name: String {
    switch self {
    case .hello: "hello"
    case .gesture: "gesture"
    case .command: "command"
    case .miss: "miss"
    case .contact: "contact"
    case .level: "level"
    case .touch: "touch"
    case .page: "page"
    case .action: "action"
    case .unhandled: "unhandled"
    case .status: "status"
    case .tree: "tree"
    case .invitation: "invitation"
    case .request(let request): request.value == nil ? "get" : "set"
    case .lockQuestion: "check-lock"
    case .needs: "needs"
    case .verdict: "verdict"
    case .focus: "focus"
    case .pause: "pause"
    case .actions: "actions"
    case .end: "end"
    case .summary: "summary"
    }
  }
}
