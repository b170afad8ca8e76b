import Lights

/// The lights that one binding changes together. The type is a class so that a drag's frames copy nothing.
final class LightGroup {
  /// One light of the group, with the scale on which its level moves.
  final class Member {
    let light: Light
    let scale: LevelScale

    init(_ light: Light, _ settings: LightSettings) {
      self.light = light
      scale = LevelScale(light, settings)
    }
  }

  let gesture: String
  let members: [Member]
  /// The members' names, joined for messages and for the socket.
  let names: String
  var groupState = GroupDimmingState()

  /// Creates a group, or returns nil if `lights` is empty.
  init?(_ lights: [Light], _ settings: LightSettings, for gesture: String) {
    guard !lights.isEmpty else { return nil }
    self.gesture = gesture
    members = lights.map { Member($0, settings) }
    names = lights.map(\.name).joined(separator: ", ")
  }
}
