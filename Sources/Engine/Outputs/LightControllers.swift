import Gestures
import Lights

/// The controller of each light that a gesture has used.
struct LightControllers {
  private var controllers: [LightController] = []
  /// For each controller, the gesture that last took it.
  private var gestures: [String] = []

  var isAtRest: Bool { controllers.allSatisfy(\.isAtRest) }

  /// Gives a light to a gesture, for the requests that follow.
  mutating func assign(_ light: Light, to gesture: String) {
    if let index = index(of: light.name), controllers[index].light.maximum == light.maximum {
      gestures[index] = gesture
      return
    }
    remove { $0.light.name == light.name }
    controllers.append(LightController(light))
    gestures.append(gesture)
  }

  mutating func submit(_ request: LightController.Request, to name: String) {
    if let index = index(of: name) { controllers[index].submit(request) }
  }

  /// With no step left, `deadline` is when there will be one.
  mutating func nextStep(at time: Instant, deadline: inout Instant?) -> (Light, LightController.Step)? {
    for index in controllers.indices {
      if let step = controllers[index].nextStep(at: time) { return (controllers[index].light, step) }
      deadline = earliest(deadline, controllers[index].deadline)
    }
    return nil
  }

  /// Returns the gesture that waited for the level.
  mutating func didRead(_ level: Int?, of light: Light) -> String? {
    guard let index = index(of: light.name) else { return nil }
    controllers[index].didRead(level)
    return gestures[index]
  }

  mutating func didWrite(_ level: Int, to light: Light, succeeded: Bool) {
    if let index = index(of: light.name) { controllers[index].didWrite(level, succeeded: succeeded) }
  }

  mutating func forget(allBut lights: [Light]) {
    remove { controller in controller.isAtRest && !lights.contains { $0.name == controller.light.name } }
  }

  private func index(of name: String) -> Int? {
    controllers.indices.first { controllers[$0].light.name == name }
  }

  private mutating func remove(where isGone: (LightController) -> Bool) {
    for index in controllers.indices.reversed() where isGone(controllers[index]) {
      controllers.remove(at: index)
      gestures.remove(at: index)
    }
  }
}
