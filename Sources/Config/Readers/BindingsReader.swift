import Gestures
import Lights
import Text

/// Reads the `[gesture.NAME]` tables, and checks them against each other.
struct BindingsReader {
  /// The maximum bytes in a gesture's name, chosen so that an agent can list all of a file's gestures in its
  /// one request line.
  private static let nameLimit = 48

  private let actions: ActionReader
  private var positions: [String: Position] = [:]

  init(keyCodes: [String: Int32]) { actions = ActionReader(keyNames: KeyNames(keyCodes)) }

  static func isValid(name: String) -> Bool {
    name.utf8.count <= nameLimit && name.isWord(allowing: "-_")
  }

  mutating func read(_ file: TableReader, into profile: inout Profile) {
    var mentions: [(text: String, position: Position)] = []
    var names: [String] = []
    file.tables("gesture", implied: [Binding.dimmer.name]) { table in
      if table.isWritten { positions[table.name] = table.position }
      names.append(table.name)
      if !Self.isValid(name: table.name) {
        table.addError("a gesture's name is 1 to \(Self.nameLimit) letters, digits, - and _; rename it")
      }
      let isDimmer = table.name == Binding.dimmer.name
      guard var binding = read(table, base: isDimmer ? Binding.dimmer : nil) else {
        table.isAbandoned = true
        return
      }
      for kind in Relation.Kind.allCases {
        var others: [String]?
        for mention in table.read(kind.key, Format.texts().optional, into: &others, .anyone)?.texts ?? [] {
          mentions.append(mention)
          // A gesture that waits for itself is refused later, as a cycle.
          if mention.text == table.name, kind == .simultaneousWith || kind == .takesOver {
            table.warn(
              at: mention.position, "\(kind.key) names the gesture itself, which is ignored; name another")
          } else {
            binding.links.append(Binding.Link(kind: kind, other: mention.text))
          }
        }
      }
      if isDimmer { profile.bindings[0] = binding } else { profile.bindings.append(binding) }
    }
    for (name, position) in mentions where !names.contains(name) {
      file.addError(
        at: position, "there is no gesture \"\(name.prefix(60))\"" + suggestion(for: name, among: names))
    }
    finish(&profile, reportingTo: file)
  }

  /// Applies a device's `[device.NAME.gesture.NAME]` tables.
  func override(from device: TableReader, in profile: inout Profile) {
    let names = profile.bindings.map(\.name)
    device.tables("gesture", implied: names) { table in
      guard let index = names.firstIndex(of: table.name) else {
        table.isAbandoned = true
        let hint = suggestion(for: table.name, among: names)
        return table.addError("no [gesture.\(table.name.prefix(60))] table defines this gesture" + hint)
      }
      table.keys(
        if: false,
        for: "a device, which can only enable a gesture or change its fingers, its rest and its action"
      ) {
        _ = table.readMovement(hasDefault: true)
      }
      let base = profile.bindings[index]
      profile.bindings[index] = readSharedKeys(table, base: base, kind: base.kind) ?? base
    }
    finish(&profile, reportingTo: device)
  }

  func warnings(for profile: Profile) -> [Problem] {
    let enabled = profile.bindings.filter(\.isEnabled)
    return enabled.flatMap { binding in
      // A binding that can never win takes no input either, so it gets only the warning that it cannot win.
      (binding.reasonItCannotWin(among: enabled).map { [$0] }
        ?? binding.costs(suppress: profile.suppress != false))
        .map {
          Problem(
            at: position(of: binding.name), "\(binding.name) \($0.text)", isWarning: true,
            conflict: $0.conflict)
        }
    }
  }

  private func position(of name: String) -> Position { positions[name] ?? .start }

  private func read(_ table: TableReader, base: Binding?) -> Binding? {
    let missing = ["type", "fingers", "action"].filter { base == nil && !table.has($0) }
    if !missing.isEmpty {
      let hint = suggestion(for: table.name, among: [Binding.dimmer.name])
      table.addError("this gesture needs \(missing.joined(separator: ", "))" + hint)
    }
    let movement = table.readMovement(hasDefault: base != nil)
    guard var binding = readSharedKeys(table, base: base, kind: movement.kind) else { return nil }
    binding.reach = movement.reach
    table.warnOfIneffectiveReach(movement, of: binding)
    return binding
  }

  /// Reads the keys that a device's table for the gesture may have too. Returns nil if the gesture is incomplete.
  private func readSharedKeys(_ table: TableReader, base: Binding?, kind: GestureKind?) -> Binding? {
    var (fingers, isEnabled, scope) = (base?.fingers, base?.isEnabled ?? true, base?.scope ?? Scope())
    table.readFingers(for: kind, into: &fingers)
    var rest = base?.rest ?? .zero
    table.readRest(for: kind, into: &rest)
    table.read("enabled", Format.flag, into: &isEnabled, .anyone)
    let read = actions.read(table, base: base, gesture: kind)
    table.readApplications("only_in", into: &scope.only)
    table.readApplications("except_in", into: &scope.except)
    table.read("only_on", Format.choice().or("any"), into: &scope.device, .anyone)
    guard let (action, isInverted) = read, let kind, let fingers else { return nil }
    return Binding(
      name: table.name, isEnabled: isEnabled, fingers: fingers, kind: kind, action: action,
      isInverted: isInverted,
      reach: base?.reach ?? Reach(), rest: rest, links: base?.links ?? [], scope: scope)
  }

  /// Gives each action its light's settings, and reports an error for gestures between which the arbiter
  /// could not decide.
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
      table.addError(
        at: position(of: binding.name),
        "on (\(on.plain)%) is not above off (\(off.plain)%), within the light's min and max; raise on or lower off"
      )
    }
    let enabled = profile.bindings.filter(\.isEnabled)
    for (index, binding) in enabled.enumerated() {
      let ambiguous = enabled[..<index].first {
        $0.isAmbiguous(with: binding) && !$0.scope.isApart(from: binding.scope)
      }
      guard let ambiguous else { continue }
      table.addError(
        at: position(of: position(of: binding.name).isInherited ? ambiguous.name : binding.name),
        "\(binding.name) cannot be told apart from \(ambiguous.name), a \(ambiguous.summary); change its fingers or direction, "
          + "set enabled = false on one, or set goes_before or only_in",
        conflict: .gestures(binding.name, ambiguous.name))
    }
    do { try BoundGesture.checkRelations(of: enabled) } catch {
      let names = if case .cycle(let names) = error { names } else { [String]() }
      table.addError(at: names.compactMap { positions[$0] }.max() ?? .start, error.description)
    }
  }
}

extension Relation.Kind {
  /// The config key that declares this kind of relation.
  package var key: String {
    switch self {
    case .waitsFor: "waits_for"
    case .goesBefore: "goes_before"
    case .simultaneousWith: "simultaneous_with"
    case .takesOver: "takes_over"
    }
  }
}
