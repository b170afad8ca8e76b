import Gestures
import Multitouch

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
  }

  package let name: String
  package let layout: TouchLayout
  package let geometry: Geometry
  package var source: Source
  package var isBuiltIn = true
  /// Set for a replay of raw events that the daemon would have had from libinput.
  var standsInForLibinput = false

  package init(name: String, layout: TouchLayout, geometry: Geometry, source: Source) {
    (self.name, self.layout, self.geometry, self.source) = (name, layout, geometry, source)
  }

  package var surface: Surface { geometry.surface }

  package var turnsWithMachine: Bool { isBuiltIn && surface.kind == .touchscreen }

  /// libinput's touchpad gestures say nothing of single fingers.
  private var hasOnlyGestures: Bool {
    (source == .libinput || standsInForLibinput) && surface.kind == .touchpad
  }

  var locatedFingers: Int { hasOnlyGestures ? 0 : layout.locatedFingers }

  func canMake(_ binding: Binding) -> Bool {
    binding.fingers <= layout.countedFingers && (!hasOnlyGestures || binding.isReportedByLibinput)
  }

  package var summary: String {
    let size = "\(surface.width.rounded().plain) x \(surface.height.rounded().plain) mm"
    return
      "\(surface.kind.rawValue), \(size), locates \(layout.locatedFingers) of \(layout.countedFingers) fingers"
  }
}
