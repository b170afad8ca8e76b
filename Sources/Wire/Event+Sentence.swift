import Text

extension Event {
  /// A description of the event for people to read, or nil if the event is too minor to print.
  package var sentence: String? {
    let text: String? =
      switch self {
      case .gesture(let update):
        update.phase == "changed" ? nil : "\(update.name): gesture \(update.phase) on \(update.device)"
      case .command(let update): "\(update.name): the agent is asked to run its command"
      case .miss(let name, _, let reason): "\(name): not recognized: \(reason)"
      case .contact(let device, let change, let reason): "contact \(change) on \(device): \(reason)"
      case .level(let level):
        "\(level.name): \(level.value) of \(level.maximum) (\(level.percent)%)"
          + (level.isThroughDesktop ? ", through the desktop" : "")
      case .action(let name, let action, let keys):
        keys.isEmpty ? "\(name): the agent is asked for \(action)" : "\(name): \(action) \(keys)"
      case .unhandled(let name, let reason): "\(name): nothing done: \(reason)"
      case .touch(let outcome): outcome.sentence
      case .status(let status): status.text
      case .tree(let text): text
      case .focus(let window): window.sentence
      case .hello, .invitation, .request, .lockQuestion, .needs, .verdict, .pause, .actions, .page, .end,
        .summary:
        nil
      }
    return text?.printable
  }
}
