import Gestures
import Multitouch

extension Engine {
  /// The recognizers, relations, responders and actions of a device, as the lines of an indented tree.
  package func hierarchy(of device: Device) -> [String] {
    let recognition = device.recognition
    let contenders = recognition.contenders
    var lines = ["recognizers"]
    func describe(_ gesture: AnyGesture, as summary: String, relations: [String] = []) {
      lines.append(
        "  \(gesture.name): \(summary) [\(gesture.isEnabled ? gesture.state.rawValue : "sits out")]")
      let blockers = contenders.arbiter?.blockers(of: gesture).map { "waits for \($0.name)" } ?? []
      lines += (blockers + relations).map { "    " + $0 }
    }
    for entry in contenders.entries {
      let links = entry.binding.links.filter { $0.kind != .waitsFor }.map {
        "\(String($0.kind.key.map { $0 == "_" ? " " : $0 })) \($0.other)"
      }
      describe(entry.gesture, as: entry.binding.summary, relations: links)
      if let late = entry.late {
        describe(
          late, as: "the same, when the last finger joins late", relations: links + ["takes over desktop"])
      }
    }
    describe(contenders.desktop, as: "every other touch")
    for desktop in contenders.lateDesktops { describe(desktop, as: "a finger that joins its touch") }

    lines.append("responders")
    lines += sequence(first: recognition.responder, next: \.next).enumerated().map {
      String(repeating: "  ", count: $0.offset + 1) + $0.element.name
    }
    lines.append("actions")
    lines += recognition.triggers.map { "  \($0.binding.name): \(summary(of: $0))" }
    return lines.map(\.printable)
  }

  private func summary(of trigger: Trigger) -> String {
    let action = trigger.binding.action
    var parts = [action.kind.rawValue]
    if let light = action.light.flatMap({ choice(for: $0).light }) { parts.append("on \(light.name)") }
    if action.kind == .keys { parts.append(action.keys.chord) }
    if [.brightness, .keyboardBacklight].contains(action.kind)
      || action.kind == .volume && trigger.binding.shape.isContinuous
    {
      parts.append(
        trigger.binding.shape.isContinuous
          ? "over \(trigger.travel.rounded().plain) mm" : "by \((trigger.step * 100).rounded().plain)%")
    }
    if let distance = action.repeatDistance { parts.append("every \(distance.plain) mm") }
    if let obstacle = obstacle(to: trigger.binding) { parts.append("(cannot act: \(obstacle))") }
    return parts.joined(separator: " ")
  }
}

extension [Key] {
  fileprivate var chord: String { map(\.name).joined(separator: "+") }
}
