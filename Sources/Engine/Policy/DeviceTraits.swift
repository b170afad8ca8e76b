import Config
import Gestures
import Multitouch
import Text

/// What the engine needs to know of a touch device.
package struct DeviceTraits: Sendable {
  /// Where the fingers come from.
  package enum Source: Sendable {
    /// Raw events, which go on to a clone.
    case grabbed
    /// Raw events, which the desktop gets too.
    case watched
    /// Frames made from libinput's events.
    case libinput
    /// A recording's raw events, in place of what the daemon would have had from libinput.
    case libinputStandIn
  }

  package let name: String
  let description: DeviceDescription
  package let layout: TouchLayout
  package let geometry: Geometry
  package var source = Source.libinput
  package var isBuiltIn = true
  /// Whether it is one of the few built-in pads that libinput leaves on in tablet mode.
  package var worksInTabletMode = false
  /// Why it must be read through libinput, if it must.
  package var ungrabbableReason: String?

  package init(name: String, _ description: DeviceDescription, _ geometry: Geometry) {
    self.name = name
    self.description = description
    self.geometry = geometry
    layout = TouchLayout(description, kind: geometry.surface.kind)
    ungrabbableReason = description.ungrabbableReason
  }

  package var surface: Surface { geometry.surface }

  package var turnsWithMachine: Bool { isBuiltIn && surface.kind == .touchscreen }

  package var summary: String {
    let size = "\(surface.width.rounded().plain) x \(surface.height.rounded().plain) mm"
    return
      "\(surface.kind.rawValue), \(size), locates \(layout.locatedFingers) of \(layout.countedFingers) fingers"
  }

  var locatedFingers: Int { hasOnlyGestures ? 0 : layout.locatedFingers }

  /// The enabled bindings whose gestures it can make.
  func bindings(in profile: Profile) -> [Binding] {
    profile.bindings.filter {
      $0.isEnabled && $0.fingers <= layout.countedFingers && (!hasOnlyGestures || $0.isReportedByLibinput)
    }
  }

  /// libinput's touchpad gestures say nothing of single fingers.
  private var hasOnlyGestures: Bool {
    (source == .libinput || source == .libinputStandIn) && surface.kind == .touchpad
  }
}
