import CWayland
import Linux

/// Follows the name and the transform of each `wl_output`.
final class WaylandOutputs {
  private var outputs: [OpaquePointer: DisplayOutput] = [:]

  init(_ connection: WaylandConnection) {
    // Version 4 adds the connector's name.
    connection.bindAll(output_interface(), versions: 1...4) { [unowned self] object in
      let key = object.proxy
      outputs[key] = DisplayOutput(name: "", transform: 0)
      object.onRemove = { [unowned self] in outputs[key] = nil }
      object.onEvent = { [unowned self] event, arguments in
        switch event {
        case "geometry": outputs[key]?.transform = Int(arguments[7].i)
        case "name": outputs[key]?.name = String(nullable: arguments[0].s) ?? ""
        default: break
        }
      }
    }
  }

  var all: [DisplayOutput] { Array(outputs.values) }
}
