import Config
import Linux

/// Opens and closes the overview of GNOME Shell or Cinnamon, through the property that both have for it.
final class OverviewProperty: ActionPerformer {
  private static let name = "OverviewActive"

  private(set) var actions: Set<DesktopAction> = []
  private let bus: any MessageBus
  private let shell: Endpoint
  /// False where another desktop owns the shell's bus name.
  private let isSession: Bool

  init(_ bus: any MessageBus, _ shell: Endpoint, isSession: Bool = true) {
    self.bus = bus
    self.shell = shell
    self.isSession = isSession
  }

  func followActions(onChange: @escaping () -> Void) {
    bus.follow(shell.service) { [unowned self] in
      actions = isSession && bus.isOwned(shell.service) ? [.overview] : []
      onChange()
    }
  }

  func perform(_ action: DesktopAction) {
    bus.property(Self.name, of: shell) { [self] in bus.set(Self.name, of: shell, to: .flag($0 != .flag(true)))
    }
  }
}
