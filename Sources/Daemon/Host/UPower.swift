import Lights
import Linux

/// Sets keyboard lights through UPower. The service has no permission to write their sysfs files, because
/// other packages compete to set those files' permissions.
package final class UPower {
  package static let service = "org.freedesktop.UPower"
  private static let daemon = Endpoint(service, "/org/freedesktop/UPower")
  /// The keyboard-light object that every version of UPower has. UPower chooses which light the object stands
  /// for.
  private static let keyboard = Endpoint(service, daemon.path + "/KbdBacklight", service + ".KbdBacklight")

  private weak var bus: (any MessageBus)?
  /// Whether each light has an object of its own, as from UPower 1.91 on.
  private var hasObjectForEachLight = false
  /// The highest level of the light that `keyboard` stands for.
  private var chosenMaximum: Int?

  package init() {}

  /// Watches for UPower on `bus`, and calls `onChange` when the set of lights that UPower reaches may have
  /// changed.
  package func connect(to bus: any MessageBus, onChange: @escaping () -> Void) {
    self.bus = bus
    bus.follow(Self.service) { [unowned self, unowned bus] in
      onChange()
      guard bus.isOwned(Self.service) else { return }
      bus.call(Self.daemon, "EnumerateKbdBacklights", []) { [self] lights in
        hasObjectForEachLight = lights != nil
        self.bus?.call(Self.keyboard, "GetMaxBrightness", []) { [self] reply in
          chosenMaximum = reply?.first?.int
          onChange()
        }
      }
    }
  }

  package var isPresent: Bool { bus?.isOwned(Self.service) == true }

  /// Returns the D-Bus object that sets `light` and no other light, or nil if UPower has no such object.
  ///
  /// `keyboards` lists all keyboard lights, in the kernel's order. An older UPower takes the first light that
  /// it finds at its start. Comparing the maximum level rules out most lights that were plugged in since
  /// then.
  package func endpoint(for light: Light, among keyboards: [Light]) -> Endpoint? {
    if keyboards.count <= 1 { return Self.keyboard }
    guard hasObjectForEachLight else {
      return keyboards.first { $0.maximum == chosenMaximum }?.name == light.name ? Self.keyboard : nil
    }
    // The name is escaped as in UPower's up_device_kbd_backlight_compute_object_path.
    let replacements: [Character: Character] = ["-": "_", ".": "x", ":": "o", "@": "_"]
    let name = String(light.name.map { replacements[$0] ?? $0 })
    return Endpoint(Self.service, "\(Self.keyboard.path)/\(name)", Self.keyboard.interface)
  }

  /// Sets a keyboard light. `done` receives nil on success, and otherwise the reason for the failure.
  func set(_ level: Int, at endpoint: Endpoint, done: @escaping (String?) -> Void) {
    let refusal = "UPower did not set the keyboard light; see journalctl -u upower"
    guard let bus else { return done(refusal) }
    bus.call(endpoint, "SetBrightness", [.int(level)]) { done($0 == nil ? refusal : nil) }
  }
}
