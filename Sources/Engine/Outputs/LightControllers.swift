import Gestures
import Lights
import Wire

/// Holds the `LightController` of each light that a gesture has used, and passes requests and results to it.
struct LightControllers {
  /// One light's controller, and the group in which the light currently moves.
  private struct Entry {
    var controller: LightController
    /// The group of the gesture that last used the light.
    var group: LightGroup
  }

  private var entries: [Entry] = []

  var isAtRest: Bool { entries.allSatisfy(\.controller.isAtRest) }

  /// Assigns a group's lights to the group's gesture, for the requests that follow.
  mutating func assign(_ group: LightGroup) {
    group.groupState = GroupDimmingState()
    for member in group.members {
      let light = member.light
      if let index = index(of: light.name), entries[index].controller.light.maximum == light.maximum {
        entries[index].group = group
      } else {
        entries.removeAll { $0.controller.light.name == light.name }
        entries.append(Entry(controller: LightController(light), group: group))
      }
    }
  }

  mutating func submit(to group: LightGroup, _ request: (LevelScale) -> LightController.Request) {
    for member in group.members {
      guard let index = index(of: member.light.name) else { continue }
      entries[index].controller.submit(request(member.scale), in: &group.groupState)
    }
  }

  /// Returns a light's place in its group, or nil for a light that moves alone. The first working member is
  /// the leader.
  func membership(of light: Light) -> Level.Membership? {
    guard let index = index(of: light.name), entries[index].group.members.count > 1 else { return nil }
    let group = entries[index].group
    let leader = group.members.first { member in
      self.index(of: member.light.name).map { !entries[$0].controller.hasFailed } == true
    }
    return Level.Membership(
      group: group.names, isFollower: (leader ?? group.members[0]).light.name != light.name)
  }

  /// Returns the next step of any controller. If no step is due, `deadline` is lowered to the time of the
  /// next step.
  mutating func nextStep(at time: Instant, deadline: inout Instant?) -> (Light, LightController.Step)? {
    for index in entries.indices {
      if let step = entries[index].controller.nextStep(at: time) {
        return (entries[index].controller.light, step)
      }
      deadline = earliest(deadline, entries[index].controller.deadline)
    }
    return nil
  }

  /// Passes a level that was read to the light's controller, and returns the name of the gesture that waited
  /// for the level.
  mutating func didRead(_ level: Int?, of light: Light) -> String? {
    guard let index = index(of: light.name) else { return nil }
    let group = entries[index].group
    entries[index].controller.didRead(level, in: &group.groupState)
    return group.gesture
  }

  mutating func didWrite(_ level: Int, to light: Light, succeeded: Bool) {
    guard let index = index(of: light.name) else { return }
    let group = entries[index].group
    entries[index].controller.didWrite(level, succeeded: succeeded, in: &group.groupState)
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
