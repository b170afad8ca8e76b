import Gestures
import Lights
import Wire

/// The controller of each light that a gesture has used.
struct LightControllers {
  private struct Entry {
    var controller: LightController
    /// That of the gesture that last took the light.
    var group: LightGroup
  }

  private var entries: [Entry] = []

  var isAtRest: Bool { entries.allSatisfy(\.controller.isAtRest) }

  /// Gives a group's lights to its gesture, for the requests that follow.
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

  /// Nil for a light that moves alone. The first member that works leads.
  func membership(of light: Light) -> Level.Membership? {
    guard let index = index(of: light.name), entries[index].group.members.count > 1 else { return nil }
    let group = entries[index].group
    let leader = group.members.first { member in
      self.index(of: member.light.name).map { !entries[$0].controller.hasFailed } == true
    }
    return Level.Membership(
      group: group.names, isFollower: (leader ?? group.members[0]).light.name != light.name)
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
