import Lights
import Text

/// Reads the keys of a gesture table that say what the gesture does.
struct ActionReader {
  let keyNames: KeyNames

  /// `base` holds for what the table leaves out, unless the table names another action. Without a
  /// `gesture`, the keys that depend on it are all accepted.
  func read(_ table: TableReader, base: Binding?, gesture: GestureKind?) -> (
    action: Action, isInverted: Bool
  )? {
    guard let name = table.choice("action") ?? (table.has("action") ? nil : base?.action.name) else {
      table.isAbandoned = true
      return nil
    }
    let inherited = base?.action.name == name ? base : nil
    var action = read(table, into: inherited?.action ?? Action(name), isContinuous: gesture?.isContinuous)
    // The default file sets these two, so they stay valid when only its type or action is changed.
    if let travel = table.number("travel", in: 5...2000, unit: "mm", or: "auto") {
      action.span?.travel = travel
    }
    let isInverted = table.flag("invert") ?? inherited?.isInverted ?? false
    table.refuse(
      "step", "keys", "reverse_keys", "hold", "repeat", "light", "on", "off",
      because:
        "action \"\(name.rawValue)\" on \(gesture?.isContinuous == true ? "a continuous" : "a one-shot") gesture"
    )
    return (action, isInverted)
  }

  private func read(_ table: TableReader, into action: Action, isContinuous: Bool?) -> Action {
    func repeatDistance() -> Double? {
      isContinuous == false ? nil : table.number("repeat", in: 1...1000, unit: "mm")
    }
    switch action {
    case .dim, .volume:
      var stepped = action
      if isContinuous != true, let step = table.number("step", in: -100...100, unit: "%") {
        stepped.span?.step = step
      }
      if stepped.span?.step == 0 {
        table.complain(about: "step", "a step of 0 does nothing; use a positive or negative one")
      }
      return stepped
    case .toggle(var toggling):
      let lights = [Light.Kind.backlight, .keyboard].map { ($0.rawValue, $0) }
      toggling.light = LightSettings(table.choice("light", among: lights) ?? toggling.light.kind)
      toggling.sides.on = table.number("on", in: 0...100, unit: "%", or: "previous") ?? toggling.sides.on
      toggling.sides.off = table.number("off", in: 0...100, unit: "%", or: "min") ?? toggling.sides.off
      return .toggle(toggling)
    case .keys(var chords):
      chords.forward = chord("keys", in: table) ?? chords.forward
      if chords.forward.keys.isEmpty, !table.has("keys") {
        table.complain("action \"keys\" needs keys, such as \"super+d\"")
      }
      if isContinuous != false {
        chords.reverse = chord("reverse_keys", in: table) ?? chords.reverse
        chords.held = chord("hold", in: table) ?? chords.held
      }
      if chords.held?.keys.allSatisfy(\.isModifier) == false {
        table.complain(about: "hold", "hold takes only modifiers: ctrl, shift, alt and super")
      }
      chords.repeatDistance = repeatDistance() ?? chords.repeatDistance
      return .keys(chords)
    case .command(let inherited): return .command(repeatDistance: repeatDistance() ?? inherited)
    }
  }

  private func chord(_ key: String, in table: TableReader) -> Chord? {
    guard let texts = table.texts(key, limit: Chord.limit) else { return nil }
    let names = texts.flatMap { text, position in KeyNames.names(in: text).map { ($0, position) } }
    guard (1...Chord.limit).contains(names.count) else {
      let fault =
        names.isEmpty ? "is empty; name a key, such as \"KEY_D\"" : "may name at most \(Chord.limit) keys"
      table.complain(about: key, "\(key) \(fault)")
      return nil
    }
    var keys: [Key] = []
    for (name, position) in names {
      guard let key = keyNames[name] else {
        let fault = name.isEmpty ? "a key's name is missing" : "unknown key name \"\(name.prefix(60))\""
        table.complain(at: position, fault + keyNames.remedy(for: name))
        continue
      }
      keys.append(key)
    }
    return Chord(keys)
  }
}
