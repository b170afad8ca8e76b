import CWayland
import Linux
import Wire

/// Follows the focused window through wlr-foreign-toplevel-management, which sway, Hyprland, niri, labwc,
/// Wayfire and river offer. The compositor also sends each window's title, which is never read.
final class WaylandWindows {
  /// What the compositor has said of one window. For an X11 window, `application` is its class.
  private struct Window {
    let object: WaylandObject
    var application: String?
    var isActivated = false
    var isFullscreen = false
  }

  /// The open windows, with the most recently activated one last.
  private var windows: [Window] = []

  init(_ connection: WaylandConnection) {
    // Version 2 adds the state "fullscreen".
    connection.bindAll(toplevel_manager_interface(), versions: 1...2) { [unowned self] manager in
      manager.onRemove = { [unowned self] in windows = [] }
      manager.onEvent = { [unowned self, unowned manager] event, arguments in
        if event == "toplevel" { add(arguments[0].o, from: manager) }
      }
    }
  }

  /// The focused window, or nil if there is none or the compositor lacks the protocol.
  var focus: FocusedWindow? {
    windows.last(where: \.isActivated).map {
      FocusedWindow(application: $0.application, isFullscreen: $0.isFullscreen)
    }
  }

  private func add(_ proxy: OpaquePointer?, from manager: WaylandObject) {
    guard let object = WaylandObject(proxy, from: manager, destructor: UInt32(TOPLEVEL_DESTROY)) else {
      return
    }
    windows.append(Window(object: object))
    object.onEvent = { [unowned self] event, arguments in
      guard let index = windows.firstIndex(where: { $0.object.proxy == proxy }) else { return }
      switch event {
      case "app_id": windows[index].application = String(nullable: arguments[0].s)
      case "state": setStates(arguments[0].a.pointee, at: index)
      case "closed": windows.remove(at: index)
      default: break
      }
    }
  }

  private func setStates(_ array: wl_array, at index: Int) {
    let states = UnsafeRawBufferPointer(start: array.data, count: array.size).bindMemory(to: UInt32.self)
    let wasActivated = windows[index].isActivated
    windows[index].isActivated = states.contains(UInt32(TOPLEVEL_STATE_ACTIVATED))
    windows[index].isFullscreen = states.contains(UInt32(TOPLEVEL_STATE_FULLSCREEN))
    if !wasActivated, windows[index].isActivated { windows.append(windows.remove(at: index)) }
  }
}
