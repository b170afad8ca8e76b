import Gestures
import Lights
import Text

/// Everything that the config file says. The initial value is what an empty file means.
package struct Settings: Equatable, Sendable {
  /// Who sets the screen's level.
  package enum Writer: String, CaseIterable, Sendable {
    /// The desktop, where it owns the brightness and an agent answers.
    case auto
    case sysfs
  }

  /// A light has one writer, so no device's table can change it.
  package var writer = Writer.auto
  /// Globs for the names of devices to leave alone.
  package var ignored: [String] = []
  package var remember = Remembering.touchpads
  package var assumeUnlocked = AssumeUnlocked.never
  /// For devices that no table matches.
  package var defaults = Profile()
  package var deviceTables: [DeviceTable] = []
  package var pause = PauseRules()
  /// Whether a personal file lies over the system's.
  package internal(set) var isPersonal = false
  /// All that the service may press. A personal file leaves them as they are, and so the virtual keyboard too.
  package internal(set) var keys: Set<Key> = []
  /// `listedApplications`, kept ready for each change of focus.
  var applicationGlobs: Set<String> = []

  package init() {}

  /// The first table that matches a device.
  package func table(for name: String, kind: Surface.Kind) -> DeviceTable? {
    deviceTables.first { name.matches(glob: $0.match) && $0.kind ?? kind == kind }
  }

  package func profile(for name: String, kind: Surface.Kind) -> Profile {
    table(for: name, kind: kind)?.profile ?? defaults
  }

  package func ignores(_ name: String) -> Bool { ignored.contains { name.matches(glob: $0) } }

  var profiles: [Profile] { [defaults] + deviceTables.map(\.profile) }

  var listedApplications: Set<String> {
    let bindings = profiles.flatMap(\.bindings)
    return Set(bindings.flatMap { $0.scope.only + $0.scope.except } + pause.applications)
  }

  /// The actions that some device may come to perform.
  package var actions: [Action] { enabledBindings.map(\.action) }

  /// Those of the defaults and of every device's table, so a name may come more than once.
  package var enabledBindings: [Binding] { profiles.flatMap(\.bindings).filter(\.isEnabled) }
}

extension Settings {
  /// The devices whose last touches the service keeps for a bug report.
  package enum Remembering: String, CaseIterable, Sendable {
    case touchpads, all, none
  }

  /// Where the screen counts as unlocked although nothing can tell. A lock that is known always counts.
  package enum AssumeUnlocked: String, CaseIterable, Sendable {
    case never
    /// While a user is logged in at the seat.
    case session
    /// Also while logind shows no session at the seat, as on some kiosks.
    case always
  }
}

/// The settings that hold for one device.
package struct Profile: Equatable, Sendable {
  package var suppress = true
  /// Nil follows the desktop.
  package var rotation: ScreenRotation?
  /// Set only by a table for touchpads, since a rotation anywhere else is meant for screens.
  package var padRotation = ScreenRotation.none
  /// How long one finger on a screen waits for a second. Nil lets the desktop's abilities decide.
  package var landingDelay: Duration?
  package var backlight = LightSettings(.backlight)
  package var keyboardBacklight = LightSettings(.keyboard)
  package var volume = LightSettings(.volume)
  package var bindings = [Binding.dimmer]
  package var thresholds = Thresholds()

  package var levels: [LightSettings] { [backlight, keyboardBacklight, volume] }
}

/// A `[device.NAME]` table, merged with the defaults.
package struct DeviceTable: Equatable, Sendable {
  package var name: String
  var match: String
  var kind: Surface.Kind?
  package var profile: Profile
  /// The names of the gestures that have a table of their own under it.
  var ownGestures: [String] = []

  /// The gestures of its own that click or turn a wheel. On a touchscreen, only these earn a virtual mouse.
  package var ownMouseGestures: [String] {
    profile.bindings.filter {
      $0.isEnabled && ownGestures.contains($0.name) && $0.action.keys.contains(where: \.needsMouse)
    }.map(\.name)
  }

  /// Whether it surely matches every device that `other` does.
  func covers(_ other: DeviceTable) -> Bool {
    (kind == nil || kind == other.kind) && (match == "*" || [other.match].isWithin([match]))
  }
}
