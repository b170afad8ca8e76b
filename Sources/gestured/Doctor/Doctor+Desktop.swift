import Config
import Linux
import Wire

extension Doctor {
  /// Checks the desktop integration. The check relies on the process list and on what the agent has told the
  /// service, because `doctor` may run as root, which has no session bus.
  mutating func checkDesktop(_ settings: Settings) {
    let running = DesktopAdvice.allCases.filter { desktop in
      processes.contains { $0.name == desktop.rawValue }
    }
    let entries = status?.filter { $0.topic == "desktop" } ?? []
    for entry in entries {
      guard entry.isProblem else {
        console.printLine("note: \(entry.text)")
        continue
      }
      problem(
        "desktop", String(entry.text.dropFirst("desktop: ".count)),
        fix: "systemctl --user restart gestured-agent")
    }
    if entries.isEmpty, status?.isEmpty == false, !running.isEmpty {
      console.printLine(
        "note: desktop: no agent runs for the user at the seat, so the level may not show, "
          + "nor the slider follow; run systemctl --user restart gestured-agent")
    }
    let cloned = Udev().eventNodes.compactMap { node in
      Clone.original(of: node) == nil
        ? nil : node.kind.map { DesktopAdvice.ClonedDevice(name: node.name, kind: $0, node: node.node) }
    }
    for note in DesktopAdvice.notes(for: running, settings.defaults.bindings, cloned) {
      console.printLine("note: desktop: " + note)
    }
  }
}
