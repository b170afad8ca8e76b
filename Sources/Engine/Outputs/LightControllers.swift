import Gestures
import Lights

/// The controller of each light that a gesture has used.
struct LightControllers {
  private struct Entry {
    var controller: LightController
    /// The gesture that last took the light.
    var gesture: String
  }

  private var entries: [Entry] = []

  var isAtRest: Bool { entries.allSatisfy(\.controller.isAtRest) }

  /// Gives a light to a gesture, for the requests that follow.
  mutating func assign(_ light: Light, to gesture: String) {
    if let index = index(of: light.name), entries[index].controller.light.maximum == light.maximum {
      entries[index].gesture = gesture
      return
    }
    entries.removeAll { $0.controller.light.name == light.name }
    entries.append(Entry(controller: LightController(light), gesture: gesture))
  }

  mutating func submit(_ request: LightController.Request, to name: String) {
    if let index = index(of: name) { entries[index].controller.submit(request) }
  }

  /// With no step left, `deadline` is when there will be one.
  mutating func nextStep(at time: Instant, deadline: inout Instant?) -> (Light, LightController.Step)? {
    for index in entries.indices {
      if let step = entries[index].controller.nextStep(at: time) {
        return (entries[index].controller.light, step)
      }
      deadline = earliest(deadline, entries[index].controller.deadline)
    }
    return nil
  }

  /// Returns the gesture that waited for the level.
  mutating func didRead(_ level: Int?, of light: Light) -> String? {
    guard let index = index(of: light.name) else { return nil }
    entries[index].controller.didRead(level)
    return entries[index].gesture
  }

  mutating func didWrite(_ level: Int, to light: Light, succeeded: Bool) {
    if let index = index(of: light.name) { entries[index].controller.didWrite(level, succeeded: succeeded) }
  }

  mutating func forget(allBut lights: [Light]) {
    entries.removeAll { entry in
      entry.controller.isAtRest && !lights.contains { $0.name == entry.controller.light.name }
    }
  }

  private func index(of name: String) -> Int? {
    entries.indices.first { entries[$0].controller.light.name == name }
  }
}
