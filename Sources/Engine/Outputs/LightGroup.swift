import Lights

/// The lights that one binding moves together. As a class, it costs a drag's frame no copy.
final class LightGroup {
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
  /// The members' names, for people and for the socket.
  let names: String
  var groupState = GroupDimmingState()

  /// Nil if there is no light to move.
  init?(_ lights: [Light], _ settings: LightSettings, for gesture: String) {
    guard !lights.isEmpty else { return nil }
    self.gesture = gesture
    members = lights.map { Member($0, settings) }
    names = lights.map(\.name).joined(separator: ", ")
  }
}
