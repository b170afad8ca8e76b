import Gestures
import Lights
import Text

/// Everything that the config file says. The initial value is what an empty file means.
package struct Settings: Equatable, Sendable {
  /// The component that writes the screen's brightness.
  package enum Writer: String, CaseIterable, Sendable {
    /// The desktop writes the brightness if it owns the brightness and an agent answers. Otherwise the
    /// service writes to sysfs.
    case auto
    case sysfs
  }

  /// The writer of the brightness. A light has only one writer, so a device's table cannot override this
  /// setting.
  package var writer = Writer.auto
  /// Globs for the names of the devices that the service ignores.
  package var ignored: [String] = []
  package var remember = Remembering.touchpads
  package var assumeUnlocked = AssumeUnlocked.never
  package var personalKeys = PersonalKeys.ask
  /// The settings for devices that no device table matches.
  package var defaults = Profile()
  package var deviceTables: [DeviceTable] = []
  package var pause = PauseRules()
  /// Whether a personal file has been merged over the system's file.
  package internal(set) var isPersonal = false
  /// Every key that the system's gestures may press. A personal file does not change this set.
  package internal(set) var keys: Set<Key> = []
  /// A cached copy of `listedApplications`, which each change of focus needs.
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

  /// The enabled bindings of the defaults and of every device table. A name may therefore occur more than
  /// once.
  package var enabledBindings: [Binding] { profiles.flatMap(\.bindings).filter(\.isEnabled) }
}

extension Settings {
  /// The devices whose last touches the service keeps for a bug report.
  package enum Remembering: String, CaseIterable, Sendable {
    case touchpads, all, none
  }

  /// The users whose own gestures may press keys.
  package enum PersonalKeys: String, CaseIterable, Sendable {
    /// Each user whom an administrator has allowed through `gestured allow-keys`.
    case ask
    case always, never

    /// Returns why a user's own gestures may press no key, or nil if they may.
    package func fault(isUserAllowed: Bool) -> String? {
      switch self {
      case .always: nil
      case .ask:
        isUserAllowed ? nil : "pressing keys needs an administrator's consent; run gestured allow-keys"
      case .never: "the system's settings let no user's gestures press keys, since personal_keys is \"never\""
      }
    }
  }

  /// The cases in which the screen counts as unlocked although its lock state is unknown. A known lock always
  /// counts.
  package enum AssumeUnlocked: String, CaseIterable, Sendable {
    case never
    /// Assume an unlocked screen while a user is logged in at the seat.
    case session
    /// Assume an unlocked screen even while logind shows no session at the seat, as on some kiosks.
    case always
  }
}

/// The settings that apply to one touch device.
package struct Profile: Equatable, Sendable {
  /// The cases in which a swipe of four fingers reaches the desktop as one of three.
  package enum FourFingersAsThree: String, CaseIterable, Sendable {
    /// Where the agent says that the desktop needs exactly three fingers, and a gesture takes that swipe.
    case auto
    case always, never
  }

  /// Whether the device is grabbed, so that gestures are hidden from the desktop. Nil stands for `"auto"`, which
  /// grabs every device except a touchpad that a number pad's driver needs.
  package var suppress: Bool?
  /// A touchscreen's fixed rotation, or nil to follow the desktop's rotation.
  package var rotation: ScreenRotation?
  /// A touchpad's rotation. Only a device table for touchpads sets it, since a rotation anywhere else is
  /// meant for screens.
  package var padRotation = ScreenRotation.none
  /// How long one finger on a touchscreen is held back in case a second finger lands. Nil chooses the delay
  /// from the desktop's capabilities.
  package var landingDelay: Duration?
  package var fourFingersAsThree = FourFingersAsThree.auto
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
  /// The names of the gestures that have a `[device.NAME.gesture.NAME]` table under this device table.
  var ownGestures: [String] = []

  /// The names of the gestures in `ownGestures` that click or turn a wheel. On a touchscreen, only these
  /// gestures cause a virtual mouse to be created.
  package var ownMouseGestures: [String] {
    profile.bindings.filter {
      $0.isEnabled && ownGestures.contains($0.name) && $0.action.keys.contains(where: \.needsMouse)
    }.map(\.name)
  }

  /// Returns whether this table certainly matches every device that `other` matches.
  func covers(_ other: DeviceTable) -> Bool {
    (kind == nil || kind == other.kind) && (match == "*" || [other.match].isWithin([match]))
  }
}
