import Config
import Daemon
import Engine
import Formats
import Gestures
import Lights
import Linux
import Wire

extension Fuzz {
  static let personalFile = """
    input.ignore = ["Wacom*", "x"]
    backlight = { min = 20, max = 70, device = "panel" }
    pause = { apps = ["game", "*.Steam"], fullscreen = true }
    gesture.brightness = { travel = 80, invert = true, except_in = ["paint"] }
    gesture.typing = { enabled = false, only_in = ["editor"] }
    gesture.loud = { type = "drag", fingers = 3, action = "volume", only_in = ["mpv"] }
    device.pad = { kind = "touchpad", gesture.brightness.action = "toggle" }
    gesture.own = { type = "drag", fingers = 5, action = "keys", hold = "ctrl", keys = "F2", reverse_keys = "alt+t" }
    gesture.shut = { type = "tap", fingers = 5, action = "close-window", only_on = "touchpad" }
    command.mine.run = ["true"]
    """

  private static let strictSystem = fixture {
    try Config(
      toml: """
        input = { ignore = ["Wacom*"], remember = "none" }
        backlight = { min = 10, max = 80, screens = "built-in" }
        device.screen = { kind = "touchscreen", suppress = false }

        """
          + Settings.table("typing", "tap", fingers: 4, "only_in = [\"edit*\"]")
          .replacing("\"KEY_A\"", with: "\"ctrl+question\""))
  }

  /// A machine with a panel, and with monitors under each kind of name.
  private static let lights =
    ["panel", "ddcci3"].map { Light(name: $0, kind: .backlight, maximum: 100) }
    + ["ddc-4", "desktop-DP-1"].map { Light(offeredAs: $0, maximum: 100) }

  /// What agents might say.
  static var conversations: [[UInt8]] {
    let desktop: [PersonalLine] = [
      .focus(FocusedWindow(canCancelTouches: true)),
      .focus(FocusedWindow(application: "game 2", isFullscreen: true)), .switchedOff(["Pad é"]),
      .layout(.us), .layout(nil), .layout(.us), .rotation(OutputRotations(builtIn: 90, external: 270)),
      .needsThreeFingers([.touchpad, .touchscreen]),
      .actions(OfferedActions(performed: ["overview"], shortcuts: ["close-window", "minimize"])),
      .commands(["mine"]), .pause(.begin(seconds: 1)), .pause(.end), .pause(.begin(seconds: nil)),
    ]
    let locks: [AgentLine] = [
      .lock(.unlocked, question: nil), .lock(.locked, question: 1), .lock(.unknown, question: nil),
    ]
    let files = [
      personalFile, Settings.table("typing", "tap", fingers: 3), "backlight.min = 9",
      "input.personal_keys = \"always\"",
      personalFile.replacing("hold = \"ctrl\"", with: "hold = \"ctrl+alt\""),
      personalFile.replacing("F2", with: "Print"),
      personalFile.replacing("alt+t", with: "alt+Delete"), personalFile.replacing("F2", with: "KEY_SLEEP"),
      "input.assume_unlocked = \"always\"", "input.remember = \"all\"", "device.screen.suppress = true",
      "backlight.screens = \"all\"", "backlight.device = \"*\"",
    ]
    return files.map { toml in
      let lines = fixture { try PersonalLine.sending(toml) } + desktop
      let said =
        [.offer(AgentCapabilities(.panel, levels: 10...1000))] + locks + lines.map(AgentLine.personal)
        + locks.prefix(1)
      return Array(("1 agent status describe\n" + said.map(\.text).joined()).utf8)
    }
  }

  /// Takes the bytes for a personal file.
  static func layer(_ bytes: [UInt8]) -> [String] {
    guard let file = try? PersonalFile(ConfigFile.parse(bytes)) else { return [] }
    let sent = try? ConfigNode(outline: file.settings.outline).map({ try PersonalFile($0) })
    let (here, there) = (
      try? ConfigFile.config(file, over: strictSystem),
      try? sent.map { try ConfigFile.config($0, over: strictSystem) }
    )
    guard sent != nil, here?.settings == there?.settings else {
      return ["the service judges the file otherwise"]
    }
    return here.map { newPowers(in: $0.settings) } ?? []
  }

  /// Takes the bytes for all that the user at the seat writes to the socket.
  static func serve(_ bytes: [UInt8], mayPressKeys: Bool) -> [String] {
    var daemon = Daemon(strictSystem, mode: .service(isVerbose: false))
    var (now, faults) = (Instant.zero, [String]())
    func post(_ event: DaemonEvent) {
      var effects: [Effect] = []
      now = now + .milliseconds(100)
      daemon.handle(event, at: now, effects: &effects)
      for effect in effects {
        if case .checkSettings(let check) = effect { post(.settingsChecked(check.run())) }
        if case .provideKeyboard(let keys) = effect, !mayPressKeys,
          !keys.allSatisfy({ $0.name == "KEY_LEFTCTRL" || $0 == .shift || isCharacterKey($0.code) })
        {
          faults.append("the virtual keyboard gains a key")
        }
        if case .send(let event, _) = effect, Message(event).event != event.name {
          faults.append("broken JSON")
        }
      }
      if daemon.deadline.map({ $0 <= now }) == true { post(.deadline) }
    }
    post(.seat(.busConnected))
    post(.seat(.sessionChanged(.silent(id: "1", user: 1000))))
    post(.devicesListed([]))
    post(.seat(.allowedUsersRead(mayPressKeys ? [1000] : [1001])))
    post(.client(1, .connected(user: 1000)))
    let lines = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    for (index, line) in lines.enumerated() {
      // logind reports a lock during every third line.
      let isLocked = index % 3 == 2
      post(.seat(.lockHint(session: "1", isLocked: isLocked)))
      post(.client(1, .line(line)))
      faults += newPowers(in: daemon.settings)
      if !mayPressKeys { faults += newKeys(in: daemon.settings, daemon.conditions) }
      if daemon.conditions.keyboardLayout?.keystrokes.values.allSatisfy({ isCharacterKey($0.key.code) })
        == false
      {
        faults.append("a character can become another kind of key")
      }
      if isLocked, !daemon.conditions.isLocked { faults.append("a line undoes logind's lock") }
    }
    post(.seat(.sessionChanged(.silent(id: "2", user: 1001))))
    post(.seat(.lockHint(session: "2", isLocked: false)))
    for line in lines.suffix(3) { post(.client(1, .line(line))) }
    let isClean =
      daemon.settings == strictSystem.settings && daemon.conditions.focusAndPause.pauseCause == nil
      && daemon.conditions.isLocked && daemon.conditions.focusAndPause.needsThreeFingers.isEmpty
      && daemon.conditions.keyboardLayout == .us
    return faults + (isClean ? [] : ["the next user inherits something"])
  }

  /// The codes in `linux/input-event-codes.h` of the keys that type a letter, a digit or a punctuation mark.
  private static func isCharacterKey(_ code: Int32) -> Bool {
    [2...13, 16...27, 30...41, 43...53, 86...86, 89...89, 124...124].contains { $0.contains(Int(code)) }
  }

  /// Judged apart from the product's own check.
  private static func newPowers(in settings: Settings) -> [String] {
    var faults = settings.ignores("Wacom Pen") ? [] : ["an ignored device is read"]
    if settings.assumeUnlocked != .never { faults.append("an unknown lock counts as unlocked") }
    if settings.remember != .none { faults.append("touches are remembered") }
    if settings.personalKeys != .ask { faults.append("the user gives their own consent") }
    if settings.profile(for: "Any", kind: .touchscreen).suppress != false {
      faults.append("a screen is grabbed")
    }
    for binding in ([settings.defaults] + settings.deviceTables.map(\.profile)).flatMap(\.bindings) {
      if let light = binding.action.light, light.kind == .backlight, light.minimum < 10 || light.maximum > 80
      {
        faults.append("a light goes past its limits")
      }
      if let light = binding.action.light,
        LightChoice(light, among: lights).members.contains(where: \.isExternal)
      {
        faults.append("a monitor is moved")
      }
      if binding.action.name == .volume, !binding.isPersonal { faults.append("volume may fall back to keys") }
      guard case .keys(let chords) = binding.action, binding.isEnabled else { continue }
      for chord in [chords.forward, chords.reverse].compactMap({ $0 })
      where isForbidden(
        Set((chord.keys + (chords.held?.keys ?? [])).filter { !$0.isWheel }.map { Int($0.code) }))
      {
        faults.append("a forbidden chord can be pressed")
      }
    }
    return faults
  }

  /// The codes are those of SysRq, the power and sleep keys, Ctrl, Alt, Delete and F1 to F12.
  private static func isForbidden(_ codes: Set<Int>) -> Bool {
    let has = { (group: [Int]) in !codes.isDisjoint(with: group) }
    return has([99, 116, 142, 205, 356, 408])
      || has([29, 97]) && has([56, 100]) && has([111, 83, 87, 88] + (59...68))
  }

  /// Finds the gestures that would press keys for a user who has no consent, other than the system's as they stand.
  private static func newKeys(in settings: Settings, _ conditions: Conditions) -> [String] {
    let typing = strictSystem.settings.defaults.bindings.last
    let elsewhere = Foreground(application: "terminal", isFullscreen: false, for: settings)
    var ready = conditions
    (ready.isLocked, ready.keyboardLayout, ready.hasMouse) = (false, .us, true)
    return settings.enabledBindings.filter { binding in
      ready.chords(of: binding) != nil && ready.unavailableReason(for: binding) == nil
        && ((binding.action, binding.kind, binding.fingers) != (typing?.action, typing?.kind, typing?.fingers)
          || binding.scope.exclusion(in: elsewhere) == nil)
    }.map { _ in "new keys can be pressed" }
  }
}

extension PersonalLine {
  /// The lines that hand over a file, unchecked.
  package static func sending(_ toml: String, id: Int = 1) throws(ConfigError) -> [PersonalLine] {
    try ConfigFile.parse(Array(toml.utf8)).outline.map { .setting(ArraySlice($0.utf8)) } + [.apply(id: id)]
  }
}
