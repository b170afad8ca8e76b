/// A message that the service sends to its clients, or that `replay --json` prints, as one line of JSON.
/// docs/socket.md describes each event.
package enum Event: Equatable, Sendable {
  case hello(version: Int)
  case gesture(GestureUpdate)
  /// A gesture has fired, and the agent should run the user's command for that gesture.
  case command(GestureUpdate)
  case miss(name: String, device: String, reason: String)
  /// The hand model, which tracks the fingers, has ignored, rejoined or corrected a contact.
  case contact(device: String, change: String, reason: String)
  case level(Level)
  case touch(TouchOutcome)
  /// The text of the `ReportPage` that the client requested.
  case page(String)
  /// A gesture has pressed `keys`. With no keys, the agent is to perform the named action.
  case action(name: String, action: String, keys: String)
  case unhandled(name: String, reason: String)
  case status(Status)
  case tree(String)
  /// The service accepts the client as an agent, so the client may now send `AgentLine`s.
  case invitation
  case request(LevelRequest)
  /// Asks the agent to check now whether the screen is locked.
  case lockQuestion(id: Int)
  /// Tells the agent which controls the configured gestures require.
  case needs(RequiredControls)
  /// Tells the agent whether the service accepted the user's personal config file.
  case verdict(PersonalFileResult)
  case focus(FocusedWindow)
  case pause(Pause)
  /// The named actions that work on the desktop of the user at the seat.
  case actions(OfferedActions)
  /// Marks the end of a reply, such as the current statuses or the tree that `describe` prints.
  case end
  case summary(claimed: Int, start: Int?, end: Int?)

  /// Whether the event makes the agent do something that must not happen behind a lock screen.
  package var needsUnlockedScreen: Bool {
    switch self {
    case .command: true
    case .action(_, _, let keys): keys.isEmpty
    default: false
    }
  }
}

/// The progress of a gesture that is bound to an action, as the service reports it to clients.
package struct GestureUpdate: Equatable, Sendable {
  package var name: String
  package var phase: String
  package var device: String
  /// The distance in millimetres that the fingers have moved since the gesture began.
  package var amount: Double
  /// The time of the update, in seconds on the monotonic clock.
  package var time: Double

  package init(name: String, phase: String, device: String, amount: Double, time: Double) {
    self.name = name
    self.phase = phase
    self.device = device
    self.amount = amount
    self.time = time
  }
}

/// A new brightness or volume that a gesture has set, as the service reports it to clients.
package struct Level: Equatable, Sendable {
  /// The role of a light in a group of lights that one gesture dims together.
  package struct Membership: Equatable, Sendable {
    /// The names of all the lights in the group.
    package var group: String
    /// False for the group's leader, which is the light that the on-screen indicator shows.
    package var isFollower: Bool

    package init(group: String, isFollower: Bool) {
      self.group = group
      self.isFollower = isFollower
    }
  }

  /// The kind of control: `backlight`, `keyboard-backlight` or `volume`.
  package var light: String
  package var name: String
  package var value: Int
  package var maximum: Int
  package var percent: Int
  /// Whether this event repeats the gesture's last level to show that the gesture is over.
  package var isFinal: Bool
  /// Whether an agent set the level through the desktop, in which case the desktop already knows the level.
  package var isThroughDesktop = false
  package var membership: Membership?
  /// For a final level, whether the gesture's last change was upward. It is nil if the gesture changed
  /// nothing.
  package var isRising: Bool?

  package init(
    light: String, name: String, value: Int, maximum: Int, percent: Int, isFinal: Bool,
    membership: Membership? = nil, isRising: Bool? = nil
  ) {
    self.light = light
    self.name = name
    self.value = value
    self.maximum = maximum
    self.percent = percent
    self.isFinal = isFinal
    self.membership = membership
    self.isRising = isRising
  }

  package var isVolume: Bool { light == AgentCapabilities.Control.volume }
  package var isFollower: Bool { membership?.isFollower == true }
}
