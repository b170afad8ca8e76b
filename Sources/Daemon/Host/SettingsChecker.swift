import Linux

/// Checks users' personal config files on a worker thread, which starts when the first file arrives.
final class SettingsChecker {
  private let outcomes: Mailbox<SettingsCheck.Outcome>
  private var delivery: Watch?
  private var worker: Worker<SettingsCheck>?

  init() throws(SystemError) { outcomes = try Mailbox() }

  func listen(on loop: EventLoop, _ post: @escaping Post) throws(SystemError) {
    delivery = try outcomes.deliver(on: loop) { post(.settingsChecked($0)) }
  }

  /// Starts a check. The worker needs room for only one, because the daemon waits for each outcome before it
  /// asks again.
  func run(_ check: SettingsCheck, _ post: Post) {
    do throws(SystemError) {
      if worker == nil { worker = try Worker(capacity: 1) { [outcomes] in outcomes.post($0.run()) } }
    } catch {
      post(.settingsCheckFailed(error))
    }
    worker?.submit(check)
  }
}
