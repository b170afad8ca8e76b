import Config
import X11

/// Acts on windows and workspaces under any X11 window manager, through the requests of EWMH that it supports.
final class X11Actions: ActionPerformer {
  private static let supported = "_NET_SUPPORTED"
  /// The hint that a window manager must list in `_NET_SUPPORTED` for each action.
  private static let hints: [DesktopAction: String] = [
    .nextWorkspace: "_NET_CURRENT_DESKTOP", .previousWorkspace: "_NET_CURRENT_DESKTOP",
    .showDesktop: "_NET_SHOWING_DESKTOP", .maximize: "_NET_WM_STATE_MAXIMIZED_VERT",
    .minimize: "_NET_WM_STATE_HIDDEN", .closeWindow: "_NET_CLOSE_WINDOW",
    .switchWindows: "_NET_CLIENT_LIST_STACKING",
  ]
  /// EWMH's source for a request that the user made directly, which focus stealing prevention lets through.
  private static let pager: UInt32 = 2
  private static let (toggleState, iconicState, currentTime): (UInt32, UInt32, UInt32) = (2, 3, 0)

  private(set) var actions: Set<DesktopAction> = []
  private let environment: any SessionEnvironment
  private var server: (any XServer)?

  init(_ environment: any SessionEnvironment) { self.environment = environment }

  func followActions(onChange: @escaping () -> Void) {
    guard environment.isX11 else { return }
    server = environment.openDisplay { [unowned self] event in
      guard let server else { return }
      if event == .opened { server.watch(server.root) }
      guard event == .opened || event == .windowProperty(server.atom(Self.supported)) else { return }
      let atoms = server.property(Self.supported, of: server.root).words
      actions = Set(Self.hints.filter { atoms.contains(server.atom($0.value)) }.keys)
      onChange()
    }
  }

  func perform(_ action: DesktopAction) {
    guard let server, let hint = Self.hints[action] else { return }
    let read = { (name: String) in server.property(name, of: server.root).words }
    let active = read("_NET_ACTIVE_WINDOW").first.flatMap { server.isApplicationWindow($0) ? $0 : nil }
    let workspace = read("_NET_CURRENT_DESKTOP").first ?? 0
    switch (action, active) {
    case (.nextWorkspace, _), (.previousWorkspace, _):
      let target = action == .nextWorkspace ? workspace &+ 1 : workspace &- 1
      guard target < read("_NET_NUMBER_OF_DESKTOPS").first ?? 0 else { return }
      server.request(hint, for: server.root, [target, Self.currentTime])
    case (.showDesktop, _): server.request(hint, for: server.root, [read(hint).first == 1 ? 0 : 1])
    case (.maximize, let window?):
      let states = [hint, "_NET_WM_STATE_MAXIMIZED_HORZ"].map(server.atom)
      server.request("_NET_WM_STATE", for: window, [Self.toggleState] + states + [Self.pager])
    case (.minimize, let window?): server.request("WM_CHANGE_STATE", for: window, [Self.iconicState])
    case (.closeWindow, let window?): server.request(hint, for: window, [Self.currentTime, Self.pager])
    case (.switchWindows, _):
      // A window that is on every workspace has the highest number.
      let next = read(hint).last {
        $0 != active && server.isApplicationWindow($0)
          && [workspace, .max].contains(server.property("_NET_WM_DESKTOP", of: $0).words.first ?? workspace)
      }
      if let next { server.request("_NET_ACTIVE_WINDOW", for: next, [Self.pager, Self.currentTime]) }
    default: break
    }
  }
}

extension XServer {
  /// Returns false for the desktop's background and its panels, which no action may close or switch to.
  fileprivate func isApplicationWindow(_ window: UInt32) -> Bool {
    let desktopTypes = ["_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_DOCK"].map(atom)
    return window != 0
      && !property("_NET_WM_WINDOW_TYPE", of: window).words.contains(where: desktopTypes.contains)
  }
}
