import Gestures
import Lights

// What `gestured config get` prints. A key that has a default is given from the settings, so it is there
// whether or not a file has it, and in one spelling. The others are as they were written.

private typealias Values = [(key: String, value: ConfigNode.Value?)]

extension Config {
  /// Every setting, as one document.
  package func values(with agent: AgentConfig) -> ConfigNode {
    let profile = settings.defaults
    let input: Values = [
      ("ignore", .texts(settings.ignored)), ("remember", .text(settings.remember.rawValue)),
      ("assume_unlocked", .text(settings.assumeUnlocked.rawValue)),
    ]
    let pause: Values = [
      ("apps", .texts(settings.pause.applications)), ("fullscreen", .flag(settings.pause.isInFullscreen)),
    ]
    let commands: Values = agent.commands.sorted { $0.key < $1.key }.map {
      ($0.key, .table(of: [("run", .texts($0.value))]))
    }
    let values: Values = [
      ("indicator", .text(agent.indicator.rawValue)),
      ("input", .table(of: profile.inputValues + input)),
      ("backlight", .table(of: profile.backlight.values + [("writer", .text(settings.writer.rawValue))])),
      ("keyboard_backlight", .table(of: profile.keyboardBacklight.values)),
      ("volume", .table(of: [("max", .number(profile.volume.maximum))])),
      ("gesture", .table(of: profile.bindings.map { ($0.name, .table(of: $0.movement + $0.outcome)) })),
      ("device", .table(of: settings.deviceTables.map { ($0.name, .table(of: $0.values)) })),
      ("pause", .table(of: pause)),
      ("command", .table(of: commands)),
    ]
    return ConfigNode(key: "", at: .start, .table(of: values), at: .start).completed(from: root)
  }
}

extension Profile {
  fileprivate var inputValues: Values {
    [
      ("suppress", .flag(suppress)), ("rotation", .number(rotation.map { Double($0.rawValue) }, or: "auto")),
      ("landing_delay", landingDelay.map { .milliseconds($0) } ?? .text("auto")),
      ("scroll_delay", .milliseconds(thresholds.straggler)),
    ]
  }
}

extension DeviceTable {
  fileprivate var values: Values {
    let own: Values = [
      ("match", .text(match)), ("backlight", .table(of: profile.backlight.values)),
      ("keyboard_backlight", .table(of: profile.keyboardBacklight.values)),
      ("volume", .table(of: [("max", .number(profile.volume.maximum))])),
      ("gesture", .table(of: profile.bindings.map { ($0.name, .table(of: $0.outcome)) })),
    ]
    var inForce = profile
    if kind == .touchpad { inForce.rotation = profile.padRotation }
    return inForce.inputValues + own
  }
}

extension LightSettings {
  fileprivate var values: Values {
    [
      ("device", devices.count > 1 ? .texts(devices) : .text(devices.first ?? "auto")),
      ("min", .number(minimum)), ("max", .number(maximum)), ("curve", .text(curve.rawValue)),
    ] + (kind == .backlight ? [("screens", .text(screens.rawValue))] : [])
  }
}

extension Binding {
  fileprivate var movement: Values {
    let (type, details): (String, Values) =
      switch kind {
      case .tap(let count): ("tap", [("taps", .number(Double(count)))])
      case .longPress(let duration): ("long-press", [("duration", .milliseconds(duration))])
      case .swipe: ("swipe", [])
      case .drag(let axis): ("drag", [("direction", .text(axis.rawValue))])
      case .pinch(let sense): ("pinch", [("direction", .text(sense?.rawValue ?? "both"))])
      case .rotate(let sense): ("rotate", [("direction", .text(sense?.rawValue ?? "both"))])
      case .edge(_, let axis): ("edge", [("direction", .text(axis.rawValue))])
      }
    let reachValues: Values = [("distance", .number(reach.distance)), ("when", .text(reach.moment.rawValue))]
    return [("type", .text(type))] + details + (hasReach ? reachValues : [])
  }

  /// The keys that a device's table has too.
  fileprivate var outcome: Values {
    let values: Values = [
      ("fingers", .number(Double(fingers))), ("enabled", .flag(isEnabled)),
      ("action", .text(action.name.rawValue)),
      ("travel", action.span.map { .number($0.travel, or: "auto") }), ("invert", .flag(isInverted)),
      ("only_in", .texts(scope.only)), ("except_in", .texts(scope.except)),
    ]
    guard case .toggle(let toggling) = action else { return values }
    return values + [
      ("light", .text(toggling.light.kind.rawValue)), ("on", .number(toggling.sides.on, or: "previous")),
      ("off", .number(toggling.sides.off, or: "min")),
    ]
  }
}

extension ConfigNode {
  /// With the keys of `written` that it lacks, after its own.
  fileprivate func completed(from written: ConfigNode?) -> ConfigNode {
    guard case .table = value, let written else { return self }
    let all =
      members.map { $0.completed(from: written[[$0.key]]) } + written.members.filter { self[[$0.key]] == nil }
    return ConfigNode(key: key, at: .start, .table(of: all.map { ($0.key, $0.value) }), at: .start)
  }
}

extension ConfigNode.Value {
  fileprivate static func table(of values: Values) -> Self {
    .table(
      values.enumerated().compactMap { index, pair in
        pair.value.map { ConfigNode(key: pair.key, at: Position(line: index + 1, column: 1), $0, at: .start) }
      })
  }

  fileprivate static func texts(_ texts: [String]) -> Self {
    .list(texts.map { ConfigNode(key: "", at: .start, .text($0), at: .start) })
  }

  fileprivate static func number(_ number: Double?, or word: String) -> Self {
    number.map { .number($0) } ?? .text(word)
  }

  fileprivate static func milliseconds(_ duration: Duration) -> Self {
    .number((duration / .milliseconds(1)).rounded())
  }
}
