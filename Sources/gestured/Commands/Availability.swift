import Client
import Config
import Engine
import Formats
import Lights
import Linux
import Wire

/// What can work on this machine, for this user and on their desktop, whatever the lock and the pauses are just now.
struct Availability {
  private let settings: Settings
  private var conditions = Conditions()

  init(_ settings: Settings, needsDesktop: Bool) {
    self.settings = settings
    conditions.consentFault = settings.personalKeys.fault(
      isUserAllowed: AllowedUsers.read().contains(Process.user))
    let events = needsDesktop ? (try? ServiceClient.ask(SubscribeRequest([.status, .actions]))) ?? [] : []
    for case .actions(let offer) in events { conditions.offeredActions = offer }
    conditions.lights = Sysfs().lights { _ in true } + events.statuses.offeredLights
  }

  /// Returns why a gesture is inactive for lack of consent or of a named action, or nil if it lacks neither.
  func fault(of binding: Binding) -> String? {
    conditions.desktopFault(for: binding) ?? conditions.consentFault(for: binding)
  }

  /// Prints what the settings window needs to know, as one JSON object on each line.
  func printJSON(systemGestures: [String]) {
    let lights = conditions.lights
    Output.printJSON("machine") { object in
      object.add("version", version)
      object.add("keys", conditions.consentFault == nil ? "allowed" : settings.personalKeys.rawValue)
      object.add("touchscreen", Udev().eventNodes.contains { $0.kind == .touchscreen })
      object.add("keyboard_light", lights.contains { $0.kind == .keyboard })
      object.add("screens", lights.filter { $0.kind == .backlight && $0 != .desktop }.map(\.name))
    }
    for action in DesktopAction.allCases where conditions.desktopFault(for: action) == nil {
      Output.printJSON("offer") { object in
        object.add("action", action.rawValue)
        object.add("keys", conditions.needsKeys(action))
        if let opposite = action.opposite { object.add("opposite", opposite.rawValue) }
      }
    }
    for binding in settings.defaults.bindings {
      let choice = binding.action.light.map(conditions.choice)
      let fault: (lacks: String, reason: String)? =
        conditions.desktopFault(for: binding).map { ("action", $0) }
        ?? conditions.consentFault(for: binding).map { ("consent", $0) }
        ?? choice.flatMap { $0.best == nil ? $0.unavailableReason : nil }.map { ("light", $0) }
      Output.printJSON("binding") { object in
        object.add("name", binding.name)
        object.add("text", binding.explanation)
        object.add("own", !systemGestures.contains(binding.name))
        guard let fault else { return }
        object.add("lacks", fault.lacks)
        object.add("reason", fault.reason)
      }
    }
  }
}

extension [Status] {
  /// The lights that the agent offers. The service has checked their ranges, so any usable maximum will do.
  var offeredLights: [Light] {
    filter { $0.topic == .agent }.flatMap(\.lights).map { Light(offeredAs: $0, maximum: 100) }
  }
}
