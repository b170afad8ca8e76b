import Config
import Linux

extension Doctor {
  /// Checks the desktop integration. The check relies on the process list and on what the agent has told the
  /// service, because `doctor` may run as root, which has no session bus.
  mutating func checkDesktop(_ settings: Settings) {
    let running = DesktopAdvice.running(among: processes)
    if !running.isEmpty, !statuses.isEmpty, !statuses.contains(where: { $0.topic == .desktop }) {
      add(
        .note, .desktop,
        "no agent runs in the active session, so the level may not show on screen and the desktop's slider "
          + "may not follow; run " + Self.restartAgent)
    }
    let cloned = nodes.filter { Clone.original(of: $0) != nil }.map(\.name)
    for note in DesktopAdvice.notes(for: running, settings.defaults.bindings, cloned) {
      add(.note, .desktop, note)
    }
  }
}
