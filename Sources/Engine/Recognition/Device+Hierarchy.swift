import Config
import Gestures
import Lights
import Text

extension Device {
  /// A sentence for each gesture that is inactive because of the `FocusAndPause`.
  package var exclusions: [String] {
    recognition.actions.map(\.binding).compactMap { binding in
      recognition.exclusion(of: binding).map { "\(binding.name): inactive because \($0)" }
    }
  }

  /// The recognizers, relations, responders and actions, as the lines of an indented tree.
  package var hierarchy: [String] {
    let recognizers = recognition.recognizers
    var lines = ["gestures, each with its state"]
    func describe(_ gesture: AnyGesture, as summary: String, relations: [String] = []) {
      lines.append(
        "  \(gesture.name): \(summary) [\(gesture.isEnabled ? gesture.state.rawValue : "inactive")]")
      let blockers = recognizers.arbiter?.blockers(of: gesture).map { "waits for \($0.name)" } ?? []
      lines += (blockers + relations).map { "    " + $0 }
    }
    for bound in recognizers.bound {
      let links = bound.binding.links.filter { $0.kind != .waitsFor }.map {
        "\(String($0.kind.key.map { $0 == "_" ? " " : $0 })) \($0.other)"
      }
      let exclusion = recognition.exclusion(of: bound.binding).map { ["inactive because " + $0] } ?? []
      describe(bound.gesture, as: bound.binding.summary, relations: exclusion + links)
    }
    if let swipe = recognizers.fourFingerSwipe {
      let axes = recognition.setup.fourFingerAxes.map(\.rawValue).sorted().joined(separator: " or ")
      describe(swipe, as: "4-finger \(axes) swipe, which the desktop gets with three fingers")
    }
    describe(recognizers.desktop, as: "gets every other touch")

    lines.append("handlers, each of which passes on the gestures that it does not carry out")
    lines += sequence(first: recognition.responder, next: \.next).enumerated().map {
      String(repeating: "  ", count: $0.offset + 1) + $0.element.name
    }
    lines.append("what each gesture does")
    lines += recognition.actions.map { "  \($0.binding.name): \($0.summary)" }
    return lines.map(\.printable)
  }
}

extension BoundAction {
  fileprivate var summary: String {
    let span = "across its range in \(travel.rounded().plain) mm"
    let every = { (distance: Double?) in distance.map { "every \($0.plain) mm" } }
    let details: [String?] =
      switch binding.action {
      case .dim where binding.action.name == .volume:
        [binding.kind.isContinuous ? span : nil, group.map { _ in "through the sound server" }]
      case .dim: [binding.kind.isContinuous ? span : "by \((step * 100).rounded().plain)%"]
      case .keys(let chords):
        [
          (self.chords ?? chords).forward.text, every(chords.repeatDistance),
          chords.held.map { "holding \($0.text)" },
        ]
      case .command(let repeatDistance): [every(repeatDistance)]
      case .desktop(_, let repeatDistance):
        [chords.map { "by pressing \($0.forward.text)" }, every(repeatDistance)]
      case .toggle: []
      }
    let parts =
      [binding.action.name.word, binding.action.light == nil ? nil : group.map { "on \($0.names)" }]
      + details
      + [unavailableReason.map { "(cannot act: \($0))" }]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}
