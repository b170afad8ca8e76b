import Config
import Engine
import Formats
import Gestures
import Multitouch
import Replay

/// Everything that came of a replay.
package struct Outcome {
  package private(set) var messages: [Message] = []
  package private(set) var forwarded: [InputEvent] = []
  package let claims: Int
  package let desktop: Observer

  /// `moment` is something to do to the replay after so many milliseconds.
  package init(
    _ events: [InputEvent], on device: DeviceDescription, settings: Settings = Settings(),
    behindAt: Set<Int> = [], at moment: (Double, (Replay) -> Void)? = nil,
    prepare: (Replay) -> Void = { _ in }
  ) {
    let replay = Replay(device, settings: settings)
    var (messages, forwarded) = ([Message](), [InputEvent]())
    replay.engine.reports.sink { messages.append(Message($0.event)) }
    replay.forward = { forwarded.append($0) }
    prepare(replay)
    let turningPoint = moment.flatMap { moment in events.firstIndex { $0.time >= ms(moment.0) } }
    for (index, event) in events.enumerated() {
      if index == turningPoint { moment?.1(replay) }
      replay.play(event, isBehind: behindAt.contains(index))
    }
    replay.finish()
    (self.messages, self.forwarded, claims) = (messages, forwarded, replay.claims)
    desktop = Observer(forwarded, of: replay.forwardedDevice)
  }

  package init(
    _ fingers: [Finger], on hardware: Hardware = .pad, config: String = "",
    at moment: (Double, (Replay) -> Void)? = nil,
    prepare: (Replay) -> Void = { _ in }
  ) throws {
    self.init(
      hardware.events(fingers), on: hardware.description, settings: try Settings(toml: config), at: moment,
      prepare: prepare)
  }

  package subscript(event: String) -> [Message] { messages.filter { $0.event == event } }

  /// The levels that were written, in order.
  package var levels: [Int] {
    self["level"].filter { $0["final"] == "false" }.compactMap { Int($0["value"]) }
  }

  /// The level at the end, of a light that starts at 500.
  package var level: Int { levels.last ?? 500 }

  /// The names of the gestures that ended, in order.
  package var ended: [String] { self["gesture"].filter { $0["phase"] == "ended" }.map { $0["name"] } }
}

extension Config {
  package init(personal: String, over system: String = "") throws(ConfigError) {
    self = try ConfigFile.config(personal: Array(personal.utf8), over: Config(toml: system))
  }

  package init(toml: String) throws(ConfigError) {
    self = try ConfigFile.config(from: ConfigFile.parse(Array(toml.utf8)))
  }
}

extension Settings {
  package init(toml: String) throws(ConfigError) { self = try Config(toml: toml).settings }

  /// A table that binds a gesture to a key.
  package static func table(_ name: String, _ type: String, fingers: Int, _ more: String = "") -> String {
    "[gesture.\(name)]\ntype = \"\(type)\"\nfingers = \(fingers)\naction = \"keys\"\nkeys = [\"KEY_A\"]\n\(more)\n"
  }

  /// The settings with which the dimmer leaves swipes of three fingers, and of four, to the desktop.
  package static let sharedFingers =
    "input.four_fingers_as_three = \"always\"\ngesture.brightness.after_rest = 300\n"

  /// One binding of every type, beside the dimmer.
  package static let everyGesture =
    table("tap", "tap", fingers: 3) + table("double", "tap", fingers: 1, "taps = 2")
    + table("press", "long-press", fingers: 3)
    + table("left", "swipe", fingers: 2, "direction = \"left\"") + table("pinch", "pinch", fingers: 2)
    + table("rotate", "rotate", fingers: 2) + table("edge", "edge", fingers: 1, "edge = \"left\"")
    + table("four", "drag", fingers: 4, "repeat = 5")
}
