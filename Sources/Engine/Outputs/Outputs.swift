import Gestures
import Lights
import Wire

/// The lights, the virtual keyboard and the stream of reports, which the actions of all devices share. It turns
/// the actions' requests into output commands for the host, and the commands' results into reports.
final class Outputs {
  /// The controller of a light that a gesture has used, and the group of the gesture that used it last.
  private final class UsedLight {
    var controller: LightController
    var group: LightGroup

    init(_ light: Light, in group: LightGroup) {
      controller = LightController(light)
      self.group = group
    }
  }

  let reports = Subject<Report>()
  var keys = KeyQueue() { didSet { hasWork = true } }
  /// The time at which `nextCommand` will have another command, after it has returned nil.
  private(set) var deadline: Instant?
  private var lights: [UsedLight] = []
  /// Whether `nextCommand` needs to search for a command. The flag is cleared when nothing is due or pending,
  /// and is set by the next request or result.
  private var hasWork = false

  var areLightsAtRest: Bool { lights.allSatisfy(\.controller.isAtRest) }

  /// Assigns the action's lights to its gesture and returns them, or returns nil if no light is usable.
  func takeLights(for action: BoundAction) -> LightGroup? {
    guard let group = action.group else { return nil }
    group.groupState = GroupDimmingState()
    for member in group.members {
      if let used = self[member.light], used.controller.light.maximum == member.light.maximum {
        used.group = group
      } else {
        lights.removeAll { $0.controller.light.name == member.light.name }
        lights.append(UsedLight(member.light, in: group))
      }
    }
    return group
  }

  func submit(to group: LightGroup, _ request: (LevelScale) -> LightController.Request) {
    hasWork = true
    for member in group.members {
      self[member.light]?.controller.submit(request(member.scale), in: &group.groupState)
    }
  }

  /// Drops the controller of each light that has gone, unless a gesture is still using it.
  func forgetLights(except present: [Light]) {
    lights.removeAll { used in
      used.controller.isAtRest && !present.contains { $0.name == used.controller.light.name }
    }
  }

  func nextCommand(at time: Instant) -> OutputCommand? {
    guard hasWork else { return nil }
    if let press = keys.next(at: time) { return .pressKeys(press) }
    var deadline = keys.deadline
    for used in lights {
      while let step = used.controller.nextStep(at: time) {
        let light = used.controller.light
        switch step {
        case .read: return .readLevel(light)
        case .write(let level): return .writeLevel(light, level)
        case .announceTarget(let level): report(level, of: light)
        case .show(let level): reports.send(.presentLevel(light, level, membership(of: light)))
        case .settle(let level, let isRising): report(level, of: light, isFinal: true, isRising: isRising)
        }
      }
      deadline = earliest(deadline, used.controller.deadline)
    }
    self.deadline = deadline
    hasWork = deadline != nil
    return nil
  }

  func complete(_ result: OutputCommand.Result) {
    hasWork = true
    switch result {
    case .read(let light, let level):
      guard let used = self[light] else { return }
      used.controller.didRead(level, in: &used.group.groupState)
      guard level == nil else { return }
      reports.send(.unhandled(name: used.group.gesture, reason: "the light's level cannot be read"))
    case .wrote(let light, let level, let fault):
      if let used = self[light] {
        used.controller.didWrite(level, succeeded: fault == nil, in: &used.group.groupState)
      }
      if fault == nil, !light.isSlow { report(level, of: light) }
    case .pressed(let press, let fault):
      guard press.isAction else { return }
      reports.send(fault.map { .unhandled(name: press.gesture, reason: $0) } ?? .keys(press))
    }
  }

  private subscript(light: Light) -> UsedLight? { lights.first { $0.controller.light.name == light.name } }

  private func report(_ level: Int, of light: Light, isFinal: Bool = false, isRising: Bool? = nil) {
    reports.send(.level(light, level, isFinal: isFinal, membership(of: light), isRising: isRising))
  }

  /// Returns a light's place in its group, or nil for a light that moves alone. The first working member is
  /// the leader.
  private func membership(of light: Light) -> Level.Membership? {
    guard let group = self[light]?.group, group.members.count > 1 else { return nil }
    let leader = group.members.first { self[$0.light]?.controller.hasFailed == false } ?? group.members[0]
    return Level.Membership(group: group.names, isFollower: leader.light.name != light.name)
  }
}
