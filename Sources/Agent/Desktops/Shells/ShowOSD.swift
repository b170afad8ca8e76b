import Config
import Linux
import Wire

/// Shows the level through a D-Bus call that takes an icon and a level in one dictionary. Several desktops
/// have inherited that call, `ShowOSD`, from GNOME Shell.
final class ShowOSD: DesktopIndicator {
  let indicator: AgentConfig.Indicator
  private let bus: any MessageBus
  private let endpoint: Endpoint
  private let method: String
  private let isSession: Bool

  /// Creates the indicator. `isSession` is false if another desktop may be the owner of the endpoint's name.
  init(
    _ indicator: AgentConfig.Indicator, _ bus: any MessageBus, _ endpoint: Endpoint,
    method: String = "ShowOSD",
    isSession: Bool = true
  ) {
    self.indicator = indicator
    self.bus = bus
    self.endpoint = endpoint
    self.method = method
    self.isSession = isSession
    bus.follow(endpoint.service)
  }

  var isPresent: Bool { isSession && bus.isOwned(endpoint.service) }

  func show(_ level: Level, done: @escaping (Bool) -> Void) {
    // Cinnamon takes a percentage, and the others take a fraction.
    let value: BusValue = indicator == .cinnamon ? .int(level.percent) : .double(level.fraction)
    bus.call(endpoint, method, [.dictionary(["icon": .text(level.icon), "level": value])]) { done($0 != nil) }
  }
}
