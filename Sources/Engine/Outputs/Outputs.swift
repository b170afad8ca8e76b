import Gestures
import Lights

/// The lights, the virtual keyboard and the stream of reports, which the actions of all devices share.
final class Outputs {
  let reports = Subject<Report>()
  var queue: OutputCommandQueue

  init() { queue = OutputCommandQueue(reportingTo: reports) }

  /// Assigns the action's lights to its gesture and returns them, or returns nil if no light is usable.
  func takeLights(for action: BoundAction) -> LightGroup? {
    if let group = action.group { queue.changeLights { $0.assign(group) } }
    return action.group
  }

  func submit(to group: LightGroup, _ request: (LevelScale) -> LightController.Request) {
    queue.changeLights { $0.submit(to: group, request) }
  }
}
