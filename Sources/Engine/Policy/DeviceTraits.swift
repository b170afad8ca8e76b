import Config
import Gestures
import Multitouch
import Text

/// What the engine needs to know of a touch device.
package struct DeviceTraits: Sendable {
  /// The source from which the engine gets a device's finger positions.
  package enum Source: Sendable {
    /// The engine gets raw evdev events, and forwards them to a clone.
    case grabbed
    /// The engine gets raw evdev events, which the desktop receives too.
    case watched
    /// The engine gets frames that are made from libinput's events.
    case libinput
    /// The engine gets a recording's raw events, in place of what the daemon would have had from libinput.
    case libinputStandIn
  }

  package let name: String
  package let description: DeviceDescription
  package let layout: TouchLayout
  package let geometry: Geometry
  package var source = Source.libinput
  package var isBuiltIn = true
  /// Whether the device is one of the few built-in touchpads that libinput leaves on in tablet mode.
  package var worksInTabletMode = false
  /// The reason why the device cannot be grabbed and must be read through libinput, or nil if it can be
  /// grabbed.
  package var ungrabbableReason: String?

  package init(name: String, _ description: DeviceDescription, _ geometry: Geometry) {
    self.name = name
    self.description = description
    self.geometry = geometry
    layout = TouchLayout(description, kind: geometry.surface.kind)
    ungrabbableReason = description.ungrabbableReason
  }

  package var surface: Surface { geometry.surface }

  package var summary: String {
    let size = "\(surface.width.rounded().plain) x \(surface.height.rounded().plain) mm"
    return
      "\(surface.kind.rawValue), \(size), counts \(layout.countedFingers) fingers and tracks \(layout.locatedFingers)"
  }

  var locatedFingers: Int { hasOnlyGestures ? 0 : layout.locatedFingers }

  /// Returns the enabled bindings whose gestures this device can detect.
  func bindings(in profile: Profile) -> [Binding] {
    profile.bindings.filter {
      $0.isEnabled && $0.fingers <= layout.countedFingers && (!hasOnlyGestures || $0.isReportedByLibinput)
        && $0.scope.device ?? surface.kind == surface.kind
    }
  }

  /// Whether the input is limited to libinput's touchpad gestures, which do not report individual fingers.
  private var hasOnlyGestures: Bool {
    (source == .libinput || source == .libinputStandIn) && surface.kind == .touchpad
  }
}
