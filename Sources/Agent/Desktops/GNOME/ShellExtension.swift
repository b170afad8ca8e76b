import Linux
import Wire

/// Enables gestured's GNOME Shell extension once for each user, and finds out why the extension is not
/// running.
final class ShellExtension {
  /// The values of GNOME Shell's `ExtensionState`, without the transient states.
  private enum State: Double {
    case active = 1
    case inactive, error, outOfDate
    case initialized = 6
  }

  /// The D-Bus object that the extension exports.
  static let endpoint = Endpoint("org.gestured.Shell", "/org/gestured/Shell")
  static let manager = Endpoint("org.gnome.Shell", "/org/gnome/Shell", "org.gnome.Shell.Extensions").patiently

  private(set) var notice: AgentCapabilities.Notice? { didSet { onChange() } }
  private let bus: any MessageBus
  private let environment: any SessionEnvironment
  private var onChange: () -> Void = {}

  init(_ bus: any MessageBus, _ environment: any SessionEnvironment) {
    self.bus = bus
    self.environment = environment
  }

  var isShellRunning: Bool { bus.isOwned(Self.manager.service) && environment.mayBeGNOME }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.manager.service) { [unowned self] in check() }
    // GNOME Shell takes its bus name before it has loaded any extension, so check again on each change of
    // state.
    let rule = "member='ExtensionStateChanged',arg0='\(AgentCapabilities.gnomeExtension)'"
    bus.onSignal(from: Self.manager.service, matching: rule) { [unowned self] _ in check() }
  }

  /// Tells the user, once, that the extension needs a new login. GNOME Shell looks for new extensions only
  /// when it starts, and no bus call moves the slider of GNOME 49 and later.
  func askForLoginIfNeeded() {
    guard notice == .extensionUnknown, environment.isFirstTime(for: "gnome-login-notice") else { return }
    MessageNotifier(bus).show(
      "Log out and in once to finish installing gestured",
      "Until then GNOME shows no level for a drag, and its slider and keys go on from the old brightness.")
  }

  private func check() {
    guard isShellRunning else {
      notice = nil
      return
    }
    bus.call(Self.manager, "GetExtensionInfo", [.text(AgentCapabilities.gnomeExtension)]) { [self] reply in
      guard let number = reply?.first?["state"]?.double else {
        notice = .extensionUnknown
        return
      }
      guard let state = State(rawValue: number) else { return }
      // The first time is recorded even if the extension is already active, so that the agent never
      // re-enables an extension that the user turns off.
      let isNew = state != .outOfDate && state != .error && environment.isFirstTime(for: "gnome-extension")
      switch state {
      case .active: notice = nil
      case .error, .outOfDate: notice = .extensionBroken
      case .inactive, .initialized:
        isNew ? enable() : explain(isStarting: reply?.first?["enabled"] == .flag(true))
      }
    }
  }

  /// Enables the extension. Starting takes a moment, and GNOME Shell sends a signal when the extension is
  /// active.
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
