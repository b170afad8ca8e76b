import Config
import Gestures
import Lights
import Multitouch
import Wire

/// A notification from the engine about a gesture, a contact or an action, for the log and the socket's
/// clients.
package enum Report: Sendable {
  /// One event of a bound gesture, such as its begin, a change or its end.
  package struct Step: Sendable {
    package let name: String
    let device: String
    package let phase: Phase
    package let time: Instant
    /// The millimetres moved since the gesture began.
    let distance: Double
    /// Whether this is the gesture's first event.
    package let isFirst: Bool

    fileprivate var update: GestureUpdate {
      GestureUpdate(
        name: name, phase: phase.rawValue, device: device, amount: distance, time: time.seconds(since: .zero))
    }
  }

  /// The outcome of a touch: a gesture was recognized, or the closest gesture failed for the given reason.
  package enum Result: Sendable {
    case won(Phase)
    case missed(fingers: Int, FailureReason)
  }

  case gesture(Step)
  /// The right number of fingers was down, but the gesture failed.
  case miss(name: String, device: String, fingers: Int, reason: FailureReason)
  case contact(ContactNote, device: String)
  /// The light has this level, or is a slow light that is moving to this level. A final report repeats the
  /// last level once the gesture is over.
  case level(Light, Int, isFinal: Bool, Level.Membership? = nil, isRising: Bool? = nil)
  /// A drag's fingers have rested, and found the light at this level. Nothing was written, so no desktop has
  /// shown the level by itself.
  case presentLevel(Light, Int, Level.Membership?)
  /// These keys were pressed.
  case keys(KeyPress)
  /// The gesture's command is due, for an agent to run.
  case command(Step)
  /// The gesture's named action is due, for an agent to perform.
  case desktopAction(name: String, DesktopAction)
  /// The summary of a touch, sent once for each touch that matched or nearly matched a gesture.
  case touch(name: String, device: String, Result, landedAt: Instant)
  /// The gesture was recognized, but its action could not be performed, for the given reason.
  case unhandled(name: String, reason: String)

  /// The report as the socket and the command-line tools present it. Converting the reports of a steady drag
  /// allocates nothing.
  package var event: Event {
    switch self {
    case .gesture(let step): .gesture(step.update)
    case .command(let step): .command(step.update)
    case .miss(let name, let device, let fingers, let reason):
      .miss(name: name, device: device, reason: Self.explain(fingers, reason))
    case .contact(let note, let device): .contact(device: device, change: note.change, reason: note.reason)
    case .level(let light, let value, let isFinal, let membership, let isRising):
      .level(
        Level(
          light: light.kind.rawValue, name: light.name, value: value, maximum: light.maximum,
          percent: min((value * 100 + light.maximum / 2) / max(light.maximum, 1), 100), isFinal: isFinal,
          membership: membership, isRising: isRising))
    case .presentLevel(let light, let value, let membership):
      Report.level(light, value, isFinal: false, membership).event
    case .keys(let press): .action(name: press.gesture, action: press.action.word, keys: press.chord.text)
    case .desktopAction(let name, let action): .action(name: name, action: action.rawValue, keys: "")
    case .unhandled(let name, let reason): .unhandled(name: name, reason: reason)
    case .touch(let name, let device, .won(let phase), let time):
      .touch(
        TouchOutcome(
          name: name, device: device, result: phase.rawValue, reason: "", time: time.seconds(since: .zero)))
    case .touch(let name, let device, .missed(let fingers, let reason), let time):
      .touch(
        TouchOutcome(
          name: name, device: device, result: "missed", reason: Self.explain(fingers, reason),
          time: time.seconds(since: .zero)))
    }
  }

  private static func explain(_ fingers: Int, _ reason: FailureReason) -> String {
    "\(fingers) finger\(fingers == 1 ? "" : "s"), but \(reason)"
  }
}

extension Status {
  /// Creates the status that says which lights gestures set, or why none is usable.
  package init(_ choice: LightChoice) {
    self.init(
      topic: .backlight, "\(choice.kind.rawValue): \(choice.summary)", isWorking: choice.light != nil,
      light: choice.kind.rawValue, lights: choice.members.map(\.name))
  }
}
