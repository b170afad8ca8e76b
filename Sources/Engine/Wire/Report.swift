import Gestures

/// Something that happened in the engine, or that its host should do.
package enum Report {
  case gesture(Request)
  /// The right number of fingers was down, but the gesture failed.
  case miss(name: String, device: String, fingers: Int, reason: FailureReason)
  /// Write this level. A final one repeats the last write, once its gesture is over.
  case level(Light, Int, isFinal: Bool)
  /// Press these keys in order, and release them in reverse.
  case keys(Request, [Key])
  /// Have the agent run the gesture's command.
  case command(Request)
  /// No responder could act on the gesture.
  case unhandled(Request, reason: String)

  /// Appends the report's JSON line. The reports of a steady drag allocate nothing.
  package func write(to output: inout [UInt8]) {
    switch self {
    case .gesture(let request), .command(let request):
      let isCommand = if case .command = self { true } else { false }
      JSONObject.write(isCommand ? "command" : "gesture", to: &output) {
        $0.add("name", request.name)
        $0.add("phase", request.phase.rawValue)
        $0.add("device", request.trigger.device)
        $0.add("amount", request.distance)
        $0.add("time", request.time.seconds(since: .zero))
      }
    case .miss(let name, let device, let fingers, let reason):
      JSONObject.write("miss", to: &output) {
        $0.add("name", name)
        $0.add("device", device)
        $0.add("reason", "\(fingers) finger\(fingers == 1 ? "" : "s"), but \(reason)")
      }
    case .level(let light, let value, let isFinal):
      JSONObject.write("level", to: &output) {
        $0.add("light", light.kind.rawValue)
        $0.add("name", light.name)
        $0.add("value", value)
        $0.add("max", light.maximum)
        $0.add("percent", (value * 100 + light.maximum / 2) / max(light.maximum, 1))
        $0.add("final", isFinal)
      }
    case .keys(let request, let keys):
      JSONObject.write("action", to: &output) {
        $0.add("name", request.name)
        $0.add("action", request.trigger.binding.action.kind.rawValue)
        $0.add("keys", joining: keys.lazy.map(\.name), with: "+")
      }
    case .unhandled(let request, let reason):
      JSONObject.write("unhandled", to: &output) {
        $0.add("name", request.name)
        $0.add("reason", reason)
      }
    }
  }
}
