import Config
import Wire

/// Tells the service which named actions work on this desktop, and performs those that it asks for.
final class ActionRunner {
  var send: (PersonalLine) -> Void = { _ in }
  private let performers: [any ActionPerformer]
  private var offer = OfferedActions() { didSet { if offer != oldValue { send(.actions(offer)) } } }

  init(_ performers: [any ActionPerformer]) {
    self.performers = performers
    for performer in performers { performer.followActions { [unowned self] in update() } }
    update()
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation: send(.actions(offer))
    case .action(_, let name, _) where event.needsUnlockedScreen:
      guard let action = DesktopAction(rawValue: name) else { return }
      performers.first { $0.actions.contains(action) }?.perform(action)
    default: break
    }
  }

  private func update() {
    let performed = Set(performers.flatMap(\.actions).map(\.rawValue))
    offer = OfferedActions(
      performed: performed,
      shortcuts: Set(performers.flatMap(\.shortcuts).map(\.rawValue)).subtracting(performed))
  }
}
