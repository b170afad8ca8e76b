import Agent
import Linux
import Testing
import Wire

// niri and COSMIC have no live test. Each test here gives the agent a session with that desktop's name and bus
// names, and checks the desktop's row in the manual's table.

extension Session {
  fileprivate convenience init(wayland desktop: String, owning names: Set<String>) throws {
    try self.init(owning: names.union(["org.freedesktop.Notifications", "org.freedesktop.ScreenSaver"])) {
      $0.variables = [
        "XDG_CURRENT_DESKTOP": desktop, "WAYLAND_DISPLAY": "wayland-1", "XDG_RUNTIME_DIR": "/run/user/1000",
      ]
      // Outside GNOME, the owners of these bus names need not have these methods.
      for method in ["GetActive", "GetResources"] { $0.methods[method] = { _ in nil } }
    }
  }

  /// The state of the lock that the service was last told.
  fileprivate var reportedLock: LockState? {
    lines.compactMap { if case .lock(let state, _) = $0.line { state } else { nil } }.last
  }
}

@Test func niriGetsANotificationAndItsCompositorNamesTheApplicationAndTheRotation() throws {
  let gnomeNames: Set = ["org.gnome.Mutter.DisplayConfig", "org.gnome.Shell.Introspect"]
  let session = try Session(wayland: "niri", owning: gnomeNames)
  session.drag([40])
  #expect(session.calls.map(\.method) == ["Notify"])
  #expect(session.reportedLock == .unlocked)

  let window = FocusedWindow(application: "org.kde.krita", isFullscreen: true)
  session.hardware.sendCompositorState(window, [DisplayOutput(name: "eDP-1", transform: 2)])
  session.wait(100)
  #expect(session.said.contains { if case .focus(window) = $0 { true } else { false } })
  #expect(session.said.contains { if case .rotation(let turns) = $0 { turns.builtIn == 180 } else { false } })
}

@Test func cosmicShowsTheLevelByItselfAndItsLockIsSeen() throws {
  let session = try Session(wayland: "COSMIC", owning: ["com.system76.CosmicOsd"])
  session.drag([40])
  #expect(session.calls.isEmpty)
  #expect(session.reportedLock == .unlocked)
  session.files = ["/run/user/1000/cosmic-greeter-c2.lock"]
  session.wait(0)
  #expect(session.reportedLock == .locked)
}
