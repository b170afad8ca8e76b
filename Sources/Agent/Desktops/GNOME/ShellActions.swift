import Config
import Linux

/// Acts on GNOME's windows and workspaces through gestured's Shell extension. Without the extension, only GNOME's
/// shortcuts can.
final class ShellActions: ActionPerformer {
  private(set) var actions: Set<DesktopAction> = []
  private let bus: any MessageBus
  private let isSession: Bool

  init(_ bus: any MessageBus, isSession: Bool) {
    self.bus = bus
    self.isSession = isSession
  }

  var shortcuts: Set<DesktopAction> {
    guard isSession, bus.isOwned(ShellExtension.manager.service) else { return [] }
    return Set(DesktopAction.allCases.filter { $0.shortcut != nil && !$0.isForApplications })
  }

  func followActions(onChange: @escaping () -> Void) {
    bus.follow(ShellExtension.manager.service, onChange: onChange)
    bus.follow(ShellExtension.endpoint.service) { [unowned self] in
      actions = []
      guard bus.isOwned(ShellExtension.endpoint.service) else { return onChange() }
      bus.call(ShellExtension.endpoint.patiently, "ListActions", []) { [self] reply in
        actions = Set((reply?.first?.list ?? []).compactMap(\.text).compactMap(DesktopAction.init))
        onChange()
      }
    }
  }

  func perform(_ action: DesktopAction) {
    bus.call(ShellExtension.endpoint, "Perform", [.text(action.rawValue)])
  }
}
