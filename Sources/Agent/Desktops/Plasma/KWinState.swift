import Linux
import Wire

/// Follows the focused window and the disabled touch devices on Plasma. KWin reveals the focus only to its
/// own scripts, so this class loads a script that reports to the agent.
final class KWinState: DesktopStateSource {
  static let kwin = "org.kde.KWin"
  private static let scripting = Endpoint(kwin, "/Scripting", "org.kde.kwin.Scripting").patiently
  private static let scriptName = "gestured-focus"
  /// The D-Bus object path and interface at which the KWin script calls the agent.
  private static let (path, interface) = ("/org/gestured/Agent", "org.gestured.Agent")

  private(set) var focus: FocusedWindow?
  private let bus: any MessageBus
  private let environment: any SessionEnvironment
  private let devices: KWinDevices
  private var onChange: (DesktopStateChange) -> Void = { _ in }

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    self.bus = bus
    self.environment = environment
    devices = KWinDevices(bus, environment)
  }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    bus.follow(Self.kwin) { [unowned self] in bus.isOwned(Self.kwin) ? attach() : detach() }
    bus.onCall(from: Self.kwin, to: "SetFocus", at: Self.path) { [unowned self] in
      focus = FocusedWindow(
        application: $0.first?.text, isFullscreen: $0.dropFirst().first == .flag(true),
        canCancelTouches: $0.dropFirst(2).first == .flag(true))
      onChange(.focus)
    }
    devices.start { onChange(.devices) }
  }

  func sendEvents(of node: TouchNode) -> SendEvents { devices.sendEvents(of: node.sysname) }

  private func attach() {
    guard let file = environment.save(script, asRuntimeFile: Self.scriptName + ".js") else { return }
    // A previous agent's script may still be loaded, and would call a bus name that no longer exists.
    bus.call(Self.scripting, "unloadScript", [.text(Self.scriptName)]) { [self] _ in
      bus.call(Self.scripting, "loadScript", [.text(file), .text(Self.scriptName)]) { [self] _ in
        // Start all scripts instead of calling this script's own D-Bus object, because KWin may give two
        // scripts the same number.
        bus.call(Self.scripting, "start")
      }
    }
  }

  private func detach() {
    focus = nil
    onChange(.focus)
  }

  /// The source of the KWin script. Plasma 5's API says "client" where Plasma 6's says "window". The name of
  /// a window's C++ class in KWin is the only way to tell an X11 window from a Wayland window.
  private var script: String {
    """
    let followed = null;
    function isAllWayland(closing) {
        return (workspace.windowList ? workspace.windowList() : workspace.clientList()).every(
            each => each === closing || each.minimized || /^KWin::(Xdg|LayerShell|InputPanel|Internal)/.test(String(each)));
    }
    function tell(closing) {
        callDBus('\(bus.uniqueName)', '\(Self.path)', '\(Self.interface)', 'SetFocus',
            followed ? String(followed.resourceClass) : '', Boolean(followed && followed.fullScreen),
            isAllWayland(closing));
    }
    function follow(window) {
        const signals = each => each ? [each.fullScreenChanged, each.windowClassChanged] : [];
        signals(followed).forEach(signal => signal && signal.disconnect(tell));
        followed = window;
        signals(followed).forEach(signal => signal.connect(tell));
        tell();
    }
    (workspace.windowActivated || workspace.clientActivated).connect(follow);
    (workspace.windowAdded || workspace.clientAdded).connect(() => tell());
    (workspace.windowRemoved || workspace.clientRemoved).connect(tell);
    follow(workspace.activeWindow || workspace.activeClient);

    """
  }
}
