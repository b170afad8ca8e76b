import Lights
import Text

/// Declares the keys of a gesture's table that say what the gesture does.
struct ActionReader {
  let keyNames: KeyNames

  /// Reads a gesture's action, or returns nil if the table names no valid action. `base` supplies the values
  /// that the table omits, unless the table names another action. If `gesture` is nil, all keys that depend
  /// on the gesture's type are accepted.
  func read(_ table: TableReader, base: Binding?, gesture: GestureKind?) -> (
    action: Action, isInverted: Bool
  )? {
    var name = table.has("action") ? nil : base?.action.name
    table.read(
      "action", Format.choice(among: Action.Name.all.map { ($0.word, $0) }).optional, into: &name, .anyone)
    guard let name else {
      table.isAbandoned = true
      return nil
    }
    let inherited = base?.action.name == name ? base : nil
    var action = inherited?.action ?? Action(name)
    let label = "action \"\(name.word)\""
    readOwnKeys(of: &action, table, gesture, label)

    // The default config sets `travel` and `invert`, so both keys stay valid when a user changes only the
    // gesture's type or action.
    var travel = action.span?.travel
    var format = Format.number(5...2000, "mm").or("auto")
    if action.span == nil { format.print = { $0.map { .number($0) } } }
    let travelKey = table.read("travel", format, into: &travel, .anyone)
    action.span?.travel = travel
    if travel != nil, let circumstance = Self.whyTravelHasNoEffect(on: action, gesture, label) {
      table.warn(ineffective: travelKey, circumstance)
    }
    var isInverted = inherited?.isInverted ?? false
    let invertKey = table.read("invert", Format.flag, into: &isInverted, .anyone)
    if isInverted, !action.hasDirection {
      table.warn(ineffective: invertKey, "here, since \(label) does the same either way; remove it")
    }
    if case .keys(let chords) = action, chords.repeatDistance == nil, gesture?.isOneWay == true, !isInverted {
      table.warn(
        ineffective: table.entry(Self.reverseKeys),
        "on a gesture that sets off one way and presses once; set repeat")
    }
    return (action, isInverted)
  }

  static let reverseKeys = "reverse_keys"

  /// Reads the keys that only some actions have.
  private func readOwnKeys(
    of action: inout Action, _ table: TableReader, _ gesture: GestureKind?, _ label: String
  ) {
    let isContinuous = gesture?.isContinuous
    let subject = "\(label) on \(isContinuous == true ? "a continuous" : "a one-shot") gesture"
    var step = action.span?.step
    var (toggling, chords, repeatDistance) = (Action.Toggling(), Action.Chords(), Double?.none)
    switch action {
    case .toggle(let inherited): toggling = inherited
    case .keys(let inherited): (chords, repeatDistance) = (inherited, inherited.repeatDistance)
    case .command(let inherited), .desktop(_, let inherited): repeatDistance = inherited
    case .dim: break
    }
    table.keys(if: action.span != nil && isContinuous != true, for: subject) {
      if let key = table.read("step", Format.number(-100...100, "%").optional, into: &step, .anyone),
        step == 0
      {
        table.addError(at: key.position, "a step of 0 does nothing; use a positive or negative one")
      }
    }
    table.keys(if: action.name == .toggle, for: subject) {
      var light = toggling.light.kind
      let lights = [Light.Kind.backlight, .keyboard].map { ($0.rawValue, $0) }
      table.read("light", Format.choice(among: lights), into: &light, .anyone)
      toggling.light = LightSettings(light)
      table.read("on", Format.number(0...100, "%").or("previous"), into: &toggling.sides.on, .anyone)
      table.read("off", Format.number(0...100, "%").or("min"), into: &toggling.sides.off, .anyone)
    }
    table.keys(if: action.name == .keys, for: subject) {
      chords.forward = chord("keys", in: table) ?? chords.forward
      table.keys(if: isContinuous != false, for: subject) {
        chords.reverse = chord(Self.reverseKeys, in: table) ?? chords.reverse
        chords.held = chord("hold", in: table, isOfModifiers: true) ?? chords.held
      }
    }
    if action.name == .keys, chords.forward.keys.isEmpty, !table.has("keys") {
      table.addError("action \"keys\" needs keys, such as \"super+d\"")
    }
    table.keys(if: action.canRepeat && isContinuous != false, for: subject) {
      table.read("repeat", Format.number(1...1000, "mm").optional, into: &repeatDistance, .anyone)
    }
    chords.repeatDistance = repeatDistance
    switch action {
    case .toggle: action = .toggle(toggling)
    case .keys: action = .keys(chords)
    case .command: action = .command(repeatDistance: repeatDistance)
    case .desktop(let named, _): action = .desktop(named, repeatDistance: repeatDistance)
    case .dim: action.span?.step = step
    }
  }

  /// Declares a key whose value is a chord, and returns that chord if the table has a valid one.
  private func chord(_ key: String, in table: TableReader, isOfModifiers: Bool = false) -> Chord? {
    let list = Format.texts(limit: Chord.limit)
    let asWritten = ValueFormat<ConfigNode.Value>(
      expected: list.expected, parse: { list.parse($0) == nil ? nil : $0 }, print: { $0 })
    var written: ConfigNode.Value?
    guard let node = table.read(key, asWritten.optional, into: &written, .anyone) else { return nil }
    let names = node.texts.flatMap { text, position in KeyNames.names(in: text).map { ($0, position) } }
    guard (1...Chord.limit).contains(names.count) else {
      let fault =
        names.isEmpty ? "is empty; name a key, such as \"KEY_D\"" : "may name at most \(Chord.limit) keys"
      table.addError(at: node.position, "\(key) \(fault)")
      return nil
    }
    for (name, position) in names where keyNames[name] == nil {
      let fault = name.isEmpty ? "a key's name is missing" : "unknown key name \"\(name.prefix(60))\""
      table.addError(at: position, fault + keyNames.remedy(for: name))
    }
    let chord = Chord(names.compactMap { keyNames[$0.0] })
    if isOfModifiers, !chord.keys.allSatisfy(\.isModifier) {
      table.addError(at: node.position, "\(key) takes only modifiers: ctrl, shift, alt and super")
    }
    return chord
  }

  private static func whyTravelHasNoEffect(on action: Action, _ gesture: GestureKind?, _ label: String)
    -> String?
  {
    if case .swipe = gesture { return "on a swipe; its length is set by distance" }
    if gesture?.isContinuous == false { return "on a one-shot gesture; remove it" }
    guard action.span == nil else { return nil }
    return "on \(label); "
      + (action.canRepeat ? "set repeat to act every few millimetres" : "remove it")
  }
}

extension Action {
  /// Whether the action behaves differently for forward and backward movement.
  fileprivate var hasDirection: Bool {
    switch self {
    case .dim: true
    case .keys(let chords): chords.reverse != nil || chords.repeatDistance != nil
    case .desktop(let named, _): named.opposite != nil
    case .toggle, .command: false
    }
  }

  /// Whether the action takes `repeat`. A named action that toggles or closes something happens only once.
  fileprivate var canRepeat: Bool {
    switch self {
    case .keys, .command: true
    case .desktop(let named, _): named.opposite != nil
    case .dim, .toggle: false
    }
  }
}
