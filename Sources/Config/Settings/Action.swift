import Lights

/// The action that a gesture performs, with that action's settings.
package enum Action: Equatable, Sendable {
  /// Raises or lowers a light or the volume. The volume goes through an agent's sound server, or else through
  /// the volume keys.
  case dim(Dimming)
  case toggle(Toggling)
  case keys(Chords)
  /// Runs a command each time the fingers move `repeatDistance` millimetres, or once if that distance is nil.
  case command(repeatDistance: Double?)
  /// Performs a named action, once or each time the fingers move `repeatDistance` millimetres.
  case desktop(DesktopAction, repeatDistance: Double?)

  /// The values of a table's `action` key.
  package enum Name: Equatable, Sendable {
    case brightness, keyboardBacklight, volume, keys, toggle, command
    case desktop(DesktopAction)

    static let all =
      [.brightness, .keyboardBacklight, .volume, .keys, .toggle, .command]
      + DesktopAction.allCases.map(desktop)

    /// The name as a config spells it.
    package var word: String {
      switch self {
      case .brightness: "brightness"
      case .keyboardBacklight: "keyboard-backlight"
      case .volume: "volume"
      case .keys: "keys"
      case .toggle: "toggle"
      case .command: "command"
      case .desktop(let action): action.rawValue
      }
    }
  }

  /// How much a gesture changes a level: the travel of a continuous gesture, or the step of a one-shot
  /// gesture.
  package struct Span: Equatable, Sendable {
    /// The default millimetres for the whole range on a touchpad, which is most of a laptop touchpad's
    /// height.
    package static let padTravel = 60.0

    /// The millimetres of travel for the whole range. Nil chooses a distance that suits the surface.
    package var travel: Double?
    /// The percentage of the range by which a one-shot gesture changes the level. Nil chooses the default
    /// step, in the gesture's direction.
    package var step: Double?
  }

  /// The settings of an action that raises or lowers a light or the volume.
  package struct Dimming: Equatable, Sendable {
    package var light: LightSettings
    package var span = Span()
  }

  /// The settings of an action that switches a light on and off.
  package struct Toggling: Equatable, Sendable {
    package var light = LightSettings(.backlight)
    package var sides = LightSwitch()
  }

  /// The settings of an action that presses key combinations.
  package struct Chords: Equatable, Sendable {
    package var forward = Chord([])
    /// The keys to press for movement down, left, inwards or anticlockwise.
    package var reverse: Chord?
    /// The modifiers that stay down from the first press until the gesture is over.
    package var held: Chord?
    /// The millimetres between repeated presses, or nil to press once.
    package var repeatDistance: Double?

    package var keys: [Key] { [forward, reverse, held].flatMap { $0?.keys ?? [] } }
  }

  /// Creates the named action with its default settings.
  init(_ name: Name) {
    self =
      switch name {
      case .brightness: .dim(Dimming(light: LightSettings(.backlight)))
      case .keyboardBacklight: .dim(Dimming(light: LightSettings(.keyboard)))
      case .volume: .dim(Dimming(light: LightSettings(.volume)))
      case .keys: .keys(Chords())
      case .toggle: .toggle(Toggling())
      case .command: .command(repeatDistance: nil)
      case .desktop(let action): .desktop(action, repeatDistance: nil)
      }
  }

  package var name: Name {
    switch self {
    case .dim(let dimming) where dimming.light.kind == .volume: .volume
    case .dim(let dimming): dimming.light.kind == .backlight ? .brightness : .keyboardBacklight
    case .toggle: .toggle
    case .keys: .keys
    case .command: .command
    case .desktop(let action, _): .desktop(action)
    }
  }

  /// The settings of the light or the volume that the action changes, if any.
  package var level: LightSettings? {
    switch self {
    case .dim(let dimming): dimming.light
    case .toggle(let toggling): toggling.light
    case .keys, .command, .desktop: nil
    }
  }

  /// The settings of the light that the action changes, if any.
  package var light: LightSettings? { name == .volume ? nil : level }

  /// The action's travel and step, or nil for an action that has no range.
  package var span: Span? {
    get { if case .dim(let dimming) = self { dimming.span } else { nil } }
    set { if case .dim(let old) = self { self = .dim(Dimming(light: old.light, span: newValue ?? Span())) } }
  }

  /// The chords that the action presses on every desktop, if any.
  package var chords: Chords? {
    switch self {
    case .keys(let chords): chords
    case .desktop(let action, let repeatDistance) where action.isForApplications:
      Chords(shortcutOf: action, repeatDistance: repeatDistance)
    case .dim, .toggle, .command, .desktop: nil
    }
  }

  /// The keys of `chords`, or the volume keys that a volume action falls back to.
  package var keys: [Key] {
    name == .volume ? Chord.volumeUp.keys + Chord.volumeDown.keys : chords?.keys ?? []
  }

  /// Replaces the settings of the light or volume that the action changes. Other actions are unaffected.
  mutating func use(_ light: LightSettings) {
    switch self {
    case .dim(let dimming): self = .dim(Dimming(light: light, span: dimming.span))
    case .toggle(let toggling): self = .toggle(Toggling(light: light, sides: toggling.sides))
    case .keys, .command, .desktop: break
    }
  }
}

extension Action.Chords {
  /// Creates the chords of a named action's usual shortcut, if it has one.
  package init?(shortcutOf action: DesktopAction, repeatDistance: Double?) {
    guard let shortcut = action.shortcut else { return nil }
    self.init(forward: shortcut, reverse: action.opposite?.shortcut, repeatDistance: repeatDistance)
  }
}
