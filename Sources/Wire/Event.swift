/// One line of the socket, or of `replay --json`. docs/socket.md describes each.
package enum Event: Equatable, Sendable {
  case hello(version: Int)
  case gesture(GestureUpdate)
  /// The gesture's command is due.
  case command(GestureUpdate)
  case miss(name: String, device: String, reason: String)
  /// The hand model set a contact aside, rejoined it or corrected it.
  case contact(device: String, change: String, reason: String)
  case level(Level)
  case touch(TouchOutcome)
  /// The text of the `ReportPage` that the client asked for.
  case page(String)
  case action(name: String, action: String, keys: String)
  case unhandled(name: String, reason: String)
  case status(Status)
  case tree(String)
  /// The client may send `AgentLine`s.
  case invitation
  case request(LevelRequest)
  /// Asks the agent to check the screen's lock now.
  case lockQuestion(id: Int)
  case needs(RequiredControls)
  case verdict(PersonalFileResult)
  case focus(FocusedWindow)
  case pause(Pause)
  /// The present status, or the tree, is complete.
  case end
  case summary(claimed: Int, start: Int?, end: Int?)
}

/// Where a bound gesture stands.
package struct GestureUpdate: Equatable, Sendable {
  package var name: String
  package var phase: String
  package var device: String
  /// Millimetres since the gesture began.
  package var amount: Double
  /// Seconds on the monotonic clock.
  package var time: Double

  package init(name: String, phase: String, device: String, amount: Double, time: Double) {
    self.name = name
    self.phase = phase
    self.device = device
    self.amount = amount
    self.time = time
  }
}

/// A level that a light has reached.
package struct Level: Equatable, Sendable {
  /// A light's place among those that move together.
  package struct Membership: Equatable, Sendable {
    /// The names of them all.
    package var group: String
    /// False for the one that an indicator shows.
    package var isFollower: Bool

    package init(group: String, isFollower: Bool) {
      self.group = group
      self.isFollower = isFollower
    }
  }

  /// `backlight`, `keyboard-backlight` or `volume`.
  package var light: String
  package var name: String
  package var value: Int
  package var maximum: Int
  package var percent: Int
  /// Whether this repeats the last level, now that its gesture is over.
  package var isFinal: Bool
  /// Whether an agent set it through the desktop, which therefore knows of it.
  package var isThroughDesktop = false
  package var membership: Membership?
  /// For a final level, the direction of the gesture's last change; nil if the gesture changed nothing.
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

/// How one part of the daemon stands.
package struct Status: Equatable, Sendable {
  /// The journal's priorities. The socket tells only whether it is `info`.
  package enum Priority: Int, Sendable {
    case error = 3
    case warning = 4
    case info = 6
  }

  /// What it is about, as `doctor` names it.
  package var topic: String
  package var text: String
  package var priority: Priority

  package init(topic: String, _ text: String, _ priority: Priority = .info) {
    self.topic = topic
    self.text = text
    self.priority = priority
  }

  package var isProblem: Bool { priority != .info }
}
