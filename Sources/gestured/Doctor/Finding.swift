import Config
import Linux
import Wire

/// One thing that `gestured doctor` has found, or that `gestured config` remarks on.
struct Finding {
  /// How much a finding matters. Only a problem makes `doctor` fail.
  enum Level: String {
    case ok, note, problem

    /// The level's ANSI colour: green, yellow or red.
    var colour: Int { self == .ok ? 32 : self == .note ? 33 : 31 }
  }

  /// The milliseconds that are offered for `after_rest`. A brisk swipe starts to move well within this time.
  private static let offeredRest = 300

  let level: Level
  let topic: Status.Topic
  var text: String
  /// The shell command or the step that mends a problem.
  var fix: String?
  /// The event node of the touch device that the finding is about.
  var device: String?
  /// The `after_rest` key that a note invites the user to set.
  var offer: String?
  var conflict: Conflict?

  func print(on console: ConsoleReporter) {
    console.printLine(" " + text, label: level.rawValue + ":", colour: level.colour)
    if let fix { console.printLine("  fix: " + fix) }
    if let offer { console.printLine("  try: gestured config set \(offer) \(Self.offeredRest)") }
  }

  func printJSON() {
    Output.printJSON("finding") { object in
      object.add("level", level.rawValue)
      object.add("topic", topic.rawValue)
      object.add("text", text)
      if let fix { object.add("fix", fix) }
      if let device { object.add("device", device) }
      if let offer { object.add("offer", offer) }
      if let conflict { object.add("conflict", conflict.name) }
      if case .gestures(let first, let second) = conflict { object.add("gestures", [first, second]) }
    }
  }
}

extension Finding {
  /// Creates the finding for an error or a warning about a personal file.
  init(_ problem: Problem) {
    self.init(
      level: problem.isWarning ? .note : .problem, topic: .personal, text: problem.message,
      conflict: problem.conflict)
  }
}
