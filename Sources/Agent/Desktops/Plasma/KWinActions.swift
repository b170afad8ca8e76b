import Config
import Linux

/// Acts on Plasma's windows and virtual desktops by invoking KWin's global shortcuts by name, which presses no key.
final class KWinActions: ActionPerformer {
  private static let component = Endpoint(
    "org.kde.kglobalaccel", "/component/kwin", "org.kde.kglobalaccel.Component")
  private static let effects = Endpoint(KWinState.kwin, "/Effects", "org.kde.kwin.Effects").patiently
  private static let shell = "org.kde.plasmashell"
  private static let names: [DesktopAction: String] = [
    .nextWorkspace: "Switch to Next Desktop", .previousWorkspace: "Switch to Previous Desktop",
    .overview: "Overview", .showDesktop: "Show Desktop", .maximize: "Window Maximize",
    .minimize: "Window Minimize", .closeWindow: "Window Close", .switchWindows: "Walk Through Windows",
  ]

  private let bus: any MessageBus
  /// The overview is an effect, which a user can switch off, and which needs OpenGL.
  private var hasOverview = false

  init(_ bus: any MessageBus) { self.bus = bus }

  var actions: Set<DesktopAction> {
    bus.isOwned(KWinState.kwin) ? Set(Self.names.keys.filter { $0 != .overview || hasOverview }) : []
  }

  func followActions(onChange: @escaping () -> Void) {
    // KWin loads its effects after it has taken its bus name, and before the shell has started.
    for name in [KWinState.kwin, Self.shell] {
      bus.follow(name) { [unowned self] in
        guard bus.isOwned(KWinState.kwin) else { return onChange() }
        bus.call(Self.effects, "isEffectLoaded", [.text("overview")]) { [self] in
          hasOverview = $0 == [.flag(true)]
          onChange()
        }
      }
    }
  }

  func perform(_ action: DesktopAction) {
    if let name = Self.names[action] { bus.call(Self.component, "invokeShortcut", [.text(name)]) }
  }
}
