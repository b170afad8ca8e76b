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
          + "may not follow; it starts a few seconds after an install or a login, and otherwise run "
          + Self.restartAgent)
    }
    let clones = nodes.filter { Clone.original(of: $0) != nil }
    // A running service that has grabbed no device takes no swipe from the desktop.
    if !isServiceRunning || !clones.isEmpty {
      findings += running.compactMap { $0.swipeNote(for: settings.defaults) }
    }
    // The agent can repeat a device's settings for its clone only if Hyprland's config is in Lua.
    let folder = UserFolder.config + "/hypr"
    let hasLuaConfig = Files.exists(folder + "/hyprland.lua") || !Files.exists(folder + "/hyprland.conf")
    for clone in clones {
      let notes = running.compactMap { $0.settingsNote(forDevice: clone.name, hasLuaConfig: hasLuaConfig) }
      for note in notes { add(.note, .desktop, note) }
    }
  }
}
