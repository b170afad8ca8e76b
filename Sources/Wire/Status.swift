/// A message about the state of one part of the service, which appears in the journal and in `doctor`. The
/// text is for people, so whatever a program needs to know is in the other fields.
package struct Status: Equatable, Sendable {
  /// The part of the service that a status describes. docs/socket.md explains each topic.
  package enum Topic: String, Sendable {
    case service, config, personal, pause, seat, lock, agent, desktop
    case devices, hardware, uinput, rivals
    case backlight, monitors, volume, layout, mouse, keys, actions
  }

  /// The severity of a status, numbered as the journal's priorities are. Clients of the socket learn only
  /// whether the priority is `info`.
  package enum Priority: Int, Sendable {
    case error = 3
    case warning = 4
    case info = 6
  }

  package var topic: Topic
  package var text: String
  package var priority: Priority
  /// Whether the status says that its part is at work, and not merely that nothing is wrong.
  package var isWorking: Bool
  /// The event node of the touch device that the status describes, such as `/dev/input/event5`.
  package var device: String?
  /// The kind of light, if the status gives the service's choice among the lights of that kind.
  package var light: String?
  /// The names of the lights that the service chose or, under the topic `agent`, that the agent can set.
  package var lights: [String]

  package init(
    topic: Topic, _ text: String, _ priority: Priority = .info, isWorking: Bool = false,
    device: String? = nil, light: String? = nil, lights: [String] = []
  ) {
    self.topic = topic
    self.text = text
    self.priority = priority
    self.isWorking = isWorking
    self.device = device
    self.light = light
    self.lights = lights
  }

  package var isProblem: Bool { priority != .info }
}

extension [Event] {
  /// The statuses among these events.
  package var statuses: [Status] { compactMap { if case .status(let status) = $0 { status } else { nil } } }
}
