import Gestures

extension Settings {
  /// How long `gestured learn` waits, which is ample for a user who has just asked for it.
  package static let learningTime = Duration.seconds(30)

  /// The gestures that `gestured learn` can tell apart. Each is named by its summary, which no gesture of a config can
  /// be, and none is a scroll or a click of one or two fingers.
  package static let learnable: [Binding] = {
    let shapes: [GestureKind] = [.pinch(.in), .pinch(.out), .rotate(.clockwise), .rotate(.counterclockwise)]
    let others =
      (1...3).map(GestureKind.tap) + [.longPress(LongPressRecognizer.defaultDuration)]
      + Direction.allCases.map(GestureKind.swipe)
    return (2...5).flatMap { fingers in
      (fingers == 2 ? shapes : shapes + others).map {
        Binding(
          name: "\(fingers)-finger \($0.summary)", fingers: fingers, kind: $0,
          action: .command(repeatDistance: nil))
      }
    }
  }()

  /// These settings with the learnable gestures in place of the configured ones.
  package var forLearning: Settings {
    var settings = self
    settings.defaults.bindings = Self.learnable
    for index in deviceTables.indices { settings.deviceTables[index].profile.bindings = Self.learnable }
    return settings
  }
}

extension Binding {
  /// The values of `type` and `direction` that give a learnable gesture its movement.
  package var learnedMovement: (type: String, direction: String?) {
    switch kind {
    case .swipe(let direction): ("swipe", direction.rawValue)
    case .pinch(let sense): ("pinch", sense?.rawValue)
    case .rotate(let sense): ("rotate", sense?.rawValue)
    case .longPress: ("long-press", nil)
    case .tap, .drag, .edge: ("tap", nil)
    }
  }
}
