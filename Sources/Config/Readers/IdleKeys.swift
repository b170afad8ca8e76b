import Gestures
import Lights
import Text

// Warnings of keys that are accepted, but have no effect. A default value earns none, since the default file
// spells those out.

extension TableReader {
  func warnOfIdleKeys(of binding: Binding) {
    let action = "action \"\(binding.action.name.rawValue)\""
    if hasNumber("travel", unit: "mm") {
      if case .swipe = binding.kind {
        warn(idle: "travel", "on a swipe; its length is set by distance")
      } else if !binding.kind.isContinuous {
        warn(idle: "travel", "on a one-shot gesture; remove it")
      } else if binding.action.span == nil {
        let remedy = binding.action.name == .toggle ? "remove it" : "set repeat to act every few millimetres"
        warn(idle: "travel", "on \(action); \(remedy)")
      }
    }
    if binding.isInverted, !binding.hasSense {
      warn(idle: "invert", "here, since \(action) does the same either way; remove it")
    }
    if case .keys(let chords) = binding.action, chords.repeatDistance == nil, binding.kind.isOneWay,
      !binding.isInverted
    {
      warn(idle: "reverse_keys", "on a gesture that sets off one way and presses once; set repeat")
    }
    if !binding.hasReach, binding.reach != Reach() {
      for key in ["distance", "when"] {
        warn(idle: key, "on \(action), which follows the fingers; remove it")
      }
    } else if case .swipe = binding.kind, binding.reach.distance < binding.swipeDistance {
      warn(idle: "distance", "below \(binding.swipeDistance.plain) mm, which it takes to tell this swipe")
    } else if binding.reach.distance < Deformation.distance {
      warn(idle: "distance", "below \(Deformation.distance.plain) mm, which it takes to tell this gesture")
    }
  }

  /// For the file's own table of a light, once every binding has been read.
  func warnOfIdleLight(_ key: String, _ light: LightSettings, in settings: Settings) {
    guard light != LightSettings(light.kind),
      !settings.actions.contains(where: { $0.level?.kind == light.kind })
    else { return }
    let level = light.kind == .volume ? "the volume" : "that light"
    warn(idle: key, "while no gesture moves \(level); bind one, or remove the table")
  }

  func warnOfIdleKeys(of device: DeviceTable, after earlier: [DeviceTable]) {
    if let first = earlier.first(where: { $0.covers(device) }) {
      warn(
        at: position,
        "this table has no effect, since a device takes the first that matches; "
          + "put its keys in [device.\(first.name.prefix(60))]")
    }
    if device.kind == .touchpad { warn(idle: "landing_delay", "on a touchpad; remove it") }
    // A driver's name for a device has several words, or a model's number.
    guard !has("kind"), !has("match"), name.allSatisfy({ $0.isLetter || $0 == "-" || $0 == "_" }) else {
      return
    }
    let kind = name.lowercased().hasSuffix("screen") ? "touchscreen" : "touchpad"
    warn(
      at: position,
      "this table is only for a device whose whole name is \"\(name.prefix(60))\"; "
        + "add kind = \"\(kind)\", or match with a name from gestured describe")
  }
}

extension Binding {
  /// Whether the action tells forwards from backwards.
  fileprivate var hasSense: Bool {
    switch action {
    case .dim, .volume: true
    case .keys(let chords): chords.reverse != nil || chords.repeatDistance != nil
    case .toggle, .command: false
    }
  }
}

extension GestureKind {
  fileprivate var isOneWay: Bool {
    switch self {
    case .pinch(let sense): sense != nil
    case .rotate(let sense): sense != nil
    case .edge(let edge, let axis): axis == edge.inward.axis
    case .tap, .longPress, .swipe, .drag: false
    }
  }
}
