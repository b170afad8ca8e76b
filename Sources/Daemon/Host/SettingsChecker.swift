import Linux

/// Checks personal files on a thread of its own, which starts with the first of them.
final class SettingsChecker {
  private let outcomes: Mailbox<SettingsCheck.Outcome>
  private var delivery: Watch?
  private var worker: Worker<SettingsCheck>?

  init() throws(SystemError) { outcomes = try Mailbox() }

  func listen(on loop: EventLoop, _ post: @escaping Post) throws(SystemError) {
    delivery = try outcomes.deliver(on: loop) { post(.settingsChecked($0)) }
  }

  /// The daemon waits for each outcome before it asks again.
  func run(_ check: SettingsCheck, _ post: Post) {
    do throws(SystemError) {
      if worker == nil { worker = try Worker(capacity: 1) { [outcomes] in outcomes.post($0.run()) } }
    } catch {
      post(.settingsCheckFailed(error))
    }
    worker?.submit(check)
  }
}
