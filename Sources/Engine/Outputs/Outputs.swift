import Gestures
import Lights

/// What the actions of all devices act on.
final class Outputs {
  let reports = Subject<Report>()
  var queue: OutputCommandQueue

  init() { queue = OutputCommandQueue(reportingTo: reports) }

  /// Gives the action's lights to its gesture. Nil if there is no usable one.
  func takeLights(for action: BoundAction) -> LightGroup? {
    if let group = action.group { queue.changeLights { $0.assign(group) } }
    return action.group
  }

  func submit(to group: LightGroup, _ request: (LevelScale) -> LightController.Request) {
    queue.changeLights { $0.submit(to: group, request) }
  }
}
