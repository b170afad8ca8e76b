import Config
import Text
import Wire

/// Submits the user's personal config file to the service, and keeps the last valid file in force if a newer
/// one has errors.
package final class PersonalSettings {
  var send: (PersonalLine) -> Void = { _ in }
  /// Called with the agent's own settings, its commands and indicator, when they change.
  var onChange: (AgentConfig) -> Void = { _ in }
  private let notifier: MessageNotifier
  private let log: (String) -> Void
  private var path = ""
  /// The last file that could be parsed. If a newer file could not, `unreadable` holds that file's first
  /// error.
  private var newest = PersonalFile()
  private var unreadable: Problem?
  /// The last file that the service accepted. A restarted service receives this file first.
  private var accepted: PersonalFile?
  /// The file whose commands and indicator are in force.
  private var active = PersonalFile() { didSet { if active != oldValue { onChange(active.agent) } } }
  /// The file that was last submitted, or nil until a service has invited the agent. Only one file awaits an
  /// answer at a time.
  private var sent: (id: Int, file: PersonalFile, isAnswered: Bool)?
  private var reported: Problem?

  init(_ notifier: MessageNotifier, log: @escaping (String) -> Void) {
    self.notifier = notifier
    self.log = log
  }

  /// Loads the personal file by calling `read`. `path` names the file in error messages.
  package func load(_ path: String, _ read: () throws(ConfigError) -> PersonalFile) {
    self.path = path
    do {
      newest = try read()
      unreadable = nil
    } catch {
      unreadable = error.problems.first
      return report(unreadable)
    }
    if sent == nil {
      active = newest
      reported = nil
    } else if sent?.isAnswered == true {
      submit(newest)
    }
  }

  func handle(_ event: Event) {
    switch event {
    case .hello: sent = nil
    case .invitation: submit(accepted ?? newest)
    // The service sends another result for the same file when the system's config has changed.
    case .verdict(let verdict):
      if let sent, verdict.id == sent.id { handleResult(sent.file, verdict.refusal) }
    default: break
    }
  }

  private func submit(_ file: PersonalFile) {
    let id = (sent?.id ?? 0) + 1
    sent = (id, file, false)
    for line in file.settings.outline { send(.setting(ArraySlice(line.utf8))) }
    send(.apply(id: id))
  }

  private func handleResult(_ file: PersonalFile, _ refusal: PersonalFileResult.Refusal?) {
    sent?.isAnswered = true
    if refusal == nil {
      accepted = file
      active = file
    }
    guard file == newest else { return submit(newest) }
    report(unreadable ?? refusal.map { Problem(at: Position(line: $0.line, column: $0.column), $0.reason) })
  }

  private func report(_ problem: Problem?) {
    defer { reported = problem }
    guard let problem, problem != reported else { return }
    log(problem.text(in: path) + " (keeping the last good settings)")
    notifier.show(
      "Your gesture settings were not applied",
      "\(path), line \(problem.position.line): \(problem.message)".printable)
  }
}
