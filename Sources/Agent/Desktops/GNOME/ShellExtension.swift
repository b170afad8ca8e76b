import Linux
import Wire

/// Enables gestured's extension once for each user, and knows why it is not running.
final class ShellExtension {
  /// GNOME's `ExtensionState`, without the states that pass.
  private enum State: Double {
    case active = 1
    case inactive, error, outOfDate
    case initialized = 6
  }

  /// What the extension serves.
  static let endpoint = Endpoint("org.gestured.Shell", "/org/gestured/Shell")
  static let manager = Endpoint("org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell.Extensions").patiently

  private(set) var notice: AgentCapabilities.Notice? { didSet { onChange() } }
  private let bus: any MessageBus
  private let surroundings: any Surroundings
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus, _ surroundings: any Surroundings) {
    self.bus = bus
    self.surroundings = surroundings
  }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.manager.service) { [unowned self] in check() }
    // The shell takes its name before it has loaded any extension.
    let rule = "member='ExtensionStateChanged',arg0='\(AgentCapabilities.gnomeExtension)'"
    bus.onSignal(from: Self.manager.service, matching: rule) { [unowned self] _ in check() }
  }

  private func check() {
    guard bus.isOwned(Self.manager.service) else {
      notice = nil
      return
    }
    bus.call(Self.manager, "GetExtensionInfo", [.text(AgentCapabilities.gnomeExtension)]) { [self] reply in
      guard let number = reply?.first?["state"]?.double else {
        notice = .extensionUnknown
        return
      }
      guard let state = State(rawValue: number) else { return }
      // An extension that is active at the first look is marked too, so that turning it off lasts.
      let isNew = state != .outOfDate && state != .error && surroundings.isFirstTime(for: "gnome-extension")
      switch state {
      case .active: notice = nil
      case .error, .outOfDate: notice = .extensionBroken
      case .inactive, .initialized:
        isNew ? enable() : explain(isStarting: reply?.first?["enabled"] == .flag(true))
      }
    }
  }

  /// The shell signals when the extension has started, which takes it a moment.
  private func enable() {
    bus.call(Self.manager, "EnableExtension", [.text(AgentCapabilities.gnomeExtension)]) { [self] reply in
      explain(isStarting: reply == [.flag(true)])
    }
  }

  private func explain(isStarting: Bool) {
    bus.property("UserExtensionsEnabled", of: Self.manager) { [self] areEnabled in
      notice = areEnabled == .flag(false) ? .extensionsOff : isStarting ? nil : .extensionOff
    }
  }
}
