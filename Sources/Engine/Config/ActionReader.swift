/// Reads the keys of a gesture table that say what the gesture does.
struct ActionReader {
  /// Keys in one chord.
  private static let chordLimit = 8

  let keyCodes: [String: UInt16]

  /// `base` holds for what the table leaves out, unless the table names another action. Without a `shape`,
  /// the keys that depend on it are all accepted.
  func read(_ table: TableReader, base: Action?, shape: Shape?) -> Action? {
    guard let kind = table.choice("action") ?? (table.has("action") ? nil : base?.kind) else {
      table.isAbandoned = true
      return nil
    }
    var action = base.flatMap { $0.kind == kind ? $0 : nil } ?? Action(kind)
    let isContinuous = shape?.isContinuous
    switch kind {
    case .brightness, .keyboardBacklight, .volume:
      if kind == .keyboardBacklight { action.light = LightSettings(.keyboard) }
      if isContinuous != true { action.step = table.number("step", in: -100...100, unit: "%") ?? action.step }
      if action.step == 0 {
        table.complain(about: "step", "a step of 0 does nothing; use a positive or negative one")
      }
    case .keys:
      action.keys = chord("keys", in: table) ?? action.keys
      if action.keys.isEmpty, !table.has("keys") {
        table.complain("action \"keys\" needs keys, such as [\"KEY_LEFTMETA\", \"KEY_D\"]")
      }
      if isContinuous != false { action.reverseKeys = chord("reverse_keys", in: table) ?? action.reverseKeys }
    case .toggle:
      action.light = LightSettings(table.choice("light") ?? action.light?.kind ?? .backlight)
      action.onLevel = table.number("on", in: 0...100, unit: "%", or: "previous") ?? action.onLevel
      action.offLevel = table.number("off", in: 0...100, unit: "%", or: "min") ?? action.offLevel
    case .command: break
    }
    if isContinuous != false, kind == .keys || kind == .command {
      action.repeatDistance = table.number("repeat", in: 1...1000, unit: "mm") ?? action.repeatDistance
    }
    // The default file sets these two, so they stay valid when only its type or action is changed.
    action.travel = table.number("travel", in: 5...2000, unit: "mm", or: "auto") ?? action.travel
    action.invert = table.flag("invert") ?? action.invert
    let gesture = isContinuous == true ? "a continuous" : "a one-shot"
    table.refuse(
      "step", "keys", "reverse_keys", "repeat", "light", "on", "off",
      because: "action \"\(kind.rawValue)\" on \(gesture) gesture")
    return action
  }

  private func chord(_ key: String, in table: TableReader) -> [Key]? {
    guard let names = table.texts(key, limit: Self.chordLimit) else { return nil }
    if names.isEmpty { table.complain(about: key, "\(key) is empty; name a key, such as \"KEY_D\"") }
    var keys: [Key] = []
    for (text, position) in names {
      let name = text.uppercased()
      if let code = keyCodes[name] {
        if !keys.contains(where: { $0.code == code }) { keys.append(Key(name: name, code: code)) }
        continue
      }
      let hint = suggestion(for: name.hasPrefix("KEY_") ? name : "KEY_" + name, among: keyCodes.keys.sorted())
      table.complain(
        at: position,
        "unknown key name \"\(text.prefix(60))\""
          + (hint.isEmpty ? "; use a KEY_ name from linux/input-event-codes.h" : hint))
    }
    return keys
  }
}
