import Linux
import Wire

/// Plasma's focus, which KWin tells only its own scripts, and its switch for each device.
final class KWinState: Informant {
  static let kwin = "org.kde.KWin"
  private static let scripting = Endpoint(kwin, "/Scripting", "org.kde.kwin.Scripting").patiently
  private static let scriptName = "gestured-focus"
  /// Where the script calls the agent.
  private static let (path, interface) = ("/org/gestured/Agent", "org.gestured.Agent")

  private(set) var focus: FocusedWindow?
  private let bus: any MessageBus
  private let surroundings: any Surroundings
  private let devices: KWinDevices
  private var onChange: (News) -> Void = { _ in }

  init(_ bus: any MessageBus, _ surroundings: any Surroundings) {
    self.bus = bus
    self.surroundings = surroundings
    devices = KWinDevices(bus, surroundings)
  }

  func start(onChange: @escaping (News) -> Void) {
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
    guard let file = surroundings.save(script, asRuntimeFile: Self.scriptName + ".js") else { return }
    // The last agent's script is still there, and calls a name that has gone.
    bus.call(Self.scripting, "unloadScript", [.text(Self.scriptName)]) { [self] _ in
      bus.call(Self.scripting, "loadScript", [.text(file), .text(Self.scriptName)]) { [self] _ in
        // A script's own object cannot be trusted to run it: KWin may give two scripts one number.
        bus.call(Self.scripting, "start")
      }
    }
  }

  private func detach() {
    focus = nil
    onChange(.focus)
  }

  /// Plasma 5 says "client" where 6 says "window". Only the name of a window's class in KWin tells X11 from Wayland.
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
