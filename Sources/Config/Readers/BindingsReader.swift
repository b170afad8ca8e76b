import Gestures
import Lights
import Text

/// Reads the `[gesture.NAME]` tables, and checks them against each other.
struct BindingsReader {
  private enum TypeName: String, CaseIterable {
    case tap
    case longPress = "long-press"
    case swipe, drag, pinch, rotate, edge
  }

  /// Bytes in a name, so that an agent can list all of a file's gestures in its one request line.
  private static let nameLimit = 48

  private let actions: ActionReader
  private var positions: [String: Position] = [:]

  init(keyCodes: [String: UInt16]) { actions = ActionReader(keyNames: KeyNames(keyCodes)) }

  static func isValid(name: String) -> Bool {
    name.utf8.count <= nameLimit && name.isWord(allowing: "-_")
  }

  mutating func read(_ file: TableReader, into profile: inout Profile) {
    var mentions: [(text: String, position: Position)] = []
    var names = [Binding.dimmer.name]
    file.tables("gesture", limit: Config.tableLimit) { table in
      positions[table.name] = table.position
      names.append(table.name)
      if !Self.isValid(name: table.name) {
        table.complain("a gesture's name is 1 to \(Self.nameLimit) letters, digits, - and _; rename it")
      }
      let isDimmer = table.name == Binding.dimmer.name
      guard var binding = read(table, base: isDimmer ? Binding.dimmer : nil) else {
        table.isAbandoned = true
        return
      }
      Self.read(table, into: &binding.scope)
      table.warnOfIdleKeys(of: binding)
      for kind in Relation.Kind.allCases {
        let others = table.texts(kind.key, limit: Config.tableLimit) ?? []
        for (other, position) in others {
          // One that waits for itself is refused as a cycle.
          if other == table.name, kind == .simultaneousWith || kind == .takesOver {
            table.warn(at: position, "\(kind.key) names the gesture itself, which is ignored; name another")
          } else {
            binding.links.append(Binding.Link(kind: kind, other: other))
          }
        }
        mentions += others
      }
      if isDimmer { profile.bindings[0] = binding } else { profile.bindings.append(binding) }
    }
    for (name, position) in mentions where !names.contains(name) {
      file.complain(
        at: position, "there is no gesture \"\(name.prefix(60))\"" + suggestion(for: name, among: names))
    }
    finish(&profile, reportingTo: file)
  }

  /// Applies a device's `[device.NAME.gesture.NAME]` tables.
  func override(from device: TableReader, in profile: inout Profile) {
    device.tables("gesture", limit: Config.tableLimit) { table in
      guard let index = profile.bindings.firstIndex(where: { $0.name == table.name }) else {
        table.isAbandoned = true
        let hint = suggestion(for: table.name, among: profile.bindings.map(\.name))
        return table.complain("no [gesture.\(table.name.prefix(60))] table defines this gesture" + hint)
      }
      var binding = profile.bindings[index]
      binding.isEnabled = table.flag("enabled") ?? binding.isEnabled
      if let read = actions.read(table, base: binding, gesture: binding.kind) {
        (binding.action, binding.isInverted) = read
      }
      binding.fingers = Self.fingers(in: table, for: binding.kind) ?? binding.fingers
      Self.read(table, into: &binding.scope)
      table.refuse(
        "type", "direction", "edge", "taps", "duration", "distance", "when",
        because: "a device, which can only enable a gesture or change its fingers and its action")
      table.warnOfIdleKeys(of: binding)
      profile.bindings[index] = binding
    }
    finish(&profile, reportingTo: device)
  }

  func warnings(for profile: Profile) -> [Problem] {
    let enabled = profile.bindings.filter(\.isEnabled)
    return enabled.flatMap { binding in
      // One that can never win takes nothing either.
      (binding.defeat(among: enabled).map { [$0] } ?? binding.costs(suppress: profile.suppress)).map {
        Problem(at: position(of: binding.name), "warning: \(binding.name) \($0)")
      }
    }
  }

  private func position(of name: String) -> Position { positions[name] ?? .start }

  private func read(_ table: TableReader, base: Binding?) -> Binding? {
    let isEnabled = table.flag("enabled") ?? true
    let type: TypeName? = table.choice("type") ?? (table.has("type") || base == nil ? nil : .drag)
    let missing = ["type", "fingers", "action"].filter { base == nil && !table.has($0) }
    if !missing.isEmpty {
      let hint = suggestion(for: table.name, among: [Binding.dimmer.name])
      table.complain("this gesture needs \(missing.joined(separator: ", "))" + hint)
    }
    let kind = type.flatMap { readKind(table, $0) }
    let fingers = Self.fingers(in: table, for: kind) ?? base?.fingers
    var reach = Reach()
    if type == .swipe || type == .pinch || type == .rotate {
      reach.distance = table.number("distance", in: 1...1000, unit: "mm") ?? reach.distance
      reach.moment = table.choice("when") ?? reach.moment
    }
    if let type {
      table.refuse(
        "direction", "edge", "taps", "duration", "distance", "when", because: "type \"\(type.rawValue)\"")
    }
    guard let read = actions.read(table, base: base, gesture: kind), let kind, let fingers else {
      return nil
    }
    return Binding(
      name: table.name, isEnabled: isEnabled, fingers: fingers, kind: kind, action: read.action,
      isInverted: read.isInverted, reach: reach)
  }

  private static func fingers(in table: TableReader, for kind: GestureKind?) -> Int? {
    let fingers = table.whole("fingers", in: 1...5)
    switch (fingers, kind) {
    case (1, .pinch), (1, .rotate):
      table.complain(about: "fingers", "one finger cannot pinch or rotate; use 2 or more")
    default: break
    }
    return fingers
  }

  private static func read(_ table: TableReader, into scope: inout Scope) {
    scope.only = table.applications("only_in") ?? scope.only
    scope.except = table.applications("except_in") ?? scope.except
  }

  private func readKind(_ table: TableReader, _ type: TypeName) -> GestureKind? {
    func required<Value: CaseIterable & RawRepresentable<String>>(_ key: String) -> Value? {
      let names = Value.allCases.map { "\"\($0.rawValue)\"" }.joined(separator: ", ")
      if !table.has(key) { table.complain("type \"\(type.rawValue)\" needs \(key): one of \(names)") }
      return table.choice(key)
    }
    func sense<Value: CaseIterable & RawRepresentable<String>>() -> Value? {
      table.choice("direction", among: Value.allCases.map { ($0.rawValue, Optional($0)) } + [("both", nil)])
        ?? nil
    }
    switch type {
    case .tap: return .tap(count: table.whole("taps", in: 1...3) ?? 1)
    case .longPress:
      let duration = table.whole("duration", in: 200...5000, unit: "ms").map(Duration.milliseconds)
      return .longPress(duration ?? LongPressRecognizer.defaultDuration)
    case .swipe: return required("direction").map(GestureKind.swipe)
    case .drag: return .drag(table.choice("direction") ?? .vertical)
    case .pinch: return .pinch(sense())
    case .rotate: return .rotate(sense())
    case .edge:
      let axis: Axis? = table.choice("direction")
      return required("edge").map {
        .edge($0, axis ?? ($0.inward.axis == .vertical ? .horizontal : .vertical))
      }
    }
  }

  /// Gives each action its light's settings, and refuses what the arbiter could not decide.
  private func finish(_ profile: inout Profile, reportingTo table: TableReader) {
    for index in profile.bindings.indices {
      let kind = profile.bindings[index].action.level?.kind
      guard let light = profile.levels.first(where: { $0.kind == kind }) else { continue }
      profile.bindings[index].action.use(light)
      let binding = profile.bindings[index]
      guard case .toggle(let toggling) = binding.action else { continue }
      let off = max(toggling.sides.off ?? 0, light.minimum)
      let on = min(toggling.sides.on ?? 100, light.maximum)
      guard on <= off else { continue }
      table.complain(
        at: position(of: binding.name),
        "on (\(on.plain)%) is not above off (\(off.plain)%), within the light's min and max; raise on or lower off"
      )
    }
    let enabled = profile.bindings.filter(\.isEnabled)
    for (index, binding) in enabled.enumerated() {
      let twin = enabled[..<index].first { $0.isTwin(of: binding) && !$0.scope.isApart(from: binding.scope) }
      guard let twin else { continue }
      table.complain(
        at: position(of: position(of: binding.name).isInherited ? twin.name : binding.name),
        "\(binding.name) cannot be told apart from \(twin.name), a \(twin.summary); change its fingers or direction, "
          + "set enabled = false on one, or set goes_before or only_in")
    }
    do { try BoundGesture.checkRelations(of: enabled) } catch {
      let names = if case .cycle(let names) = error { names } else { [String]() }
      table.complain(at: names.compactMap { positions[$0] }.max() ?? .start, error.description)
    }
  }
}

extension Relation.Kind {
  /// The config key that declares it.
  package var key: String {
    switch self {
    case .waitsFor: "waits_for"
    case .goesBefore: "goes_before"
    case .simultaneousWith: "simultaneous_with"
    case .takesOver: "takes_over"
    }
  }
}
