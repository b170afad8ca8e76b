import Config
import Formats
import Gestures
import Linux
import Multitouch
import Replay
import Text

/// A recording, and what it must do to the brightness.
private struct Case {
  let outcome: String
  let device: DeviceDescription
  var events: [InputEvent] = []

  func isMet(by thresholds: Thresholds) -> Bool {
    var settings = Settings()
    settings.defaults.thresholds = thresholds
    let replay = Replay(device, settings: settings)
    for event in events { replay.play(event) }
    replay.finish()
    let change = (replay.brightness ?? 0) - 500
    return ["none": replay.claims == 0, "up": change > 0, "down": change < 0][outcome] ?? (replay.claims > 0)
  }
}

/// Prints how far each threshold can move, with the others fixed, before any case goes wrong.
func printMargins(in folder: String) throws {
  var cases: [Case] = []
  for outcome in ["up", "down", "claimed", "none"] {
    for name in Files.names(in: "\(folder)/\(outcome)") {
      let recording = try Recording(LineReader(path: "\(folder)/\(outcome)/\(name)"))
      guard var found = recording.description.map({ Case(outcome: outcome, device: $0) }) else { continue }
      try recording.play { found.events.append($0) }
      cases.append(found)
    }
  }
  func sweep(_ name: String, _ unit: String, _ usual: Double, _ set: (inout Thresholds, Double) -> Void) {
    let ends = [[0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1], [1.1, 1.2, 1.35, 1.5, 1.75, 2, 2.5, 3, 4]].map
    { factors in
      var good = usual
      for value in factors.map({ ($0 * usual * 100).rounded() / 100 }) {
        var thresholds = Thresholds()
        set(&thresholds, value)
        if let broken = cases.first(where: { !$0.isMet(by: thresholds) }) {
          return "\(good.plain) (then a \(broken.outcome == "none" ? "false claim" : "miss"))"
        }
        good = value
      }
      return "past \(good.plain)"
    }
    print("| \(name) | \(usual.plain) \(unit) | \(ends[0]) | \(ends[1]) |")
  }
  let times: KeyValuePairs<String, WritableKeyPath<Thresholds, Duration>> = [
    "landingWindow": \.landingWindow, "straggler": \.straggler, "padSettling": \.padSettling,
    "screenSettling": \.screenSettling, "joiningProof": \.joiningProof, "joiningTime": \.joiningTime,
  ]
  let amounts: [(String, String, WritableKeyPath<Thresholds, Double>)] = [
    ("loneSlip", "mm", \.loneSlip), ("groupSlip", "mm", \.groupSlip),
    ("strokeDistance", "mm", \.strokeDistance),
    ("certainDistance", "mm", \.certainDistance), ("settlingDistance", "mm", \.settlingDistance),
    ("leastShare", "", \.leastShare),
    ("greatestSpread", "degrees", \.greatestSpread), ("greatestLean", "degrees", \.greatestLean),
    ("doubtfulLean", "degrees", \.doubtfulLean), ("falseStart", "mm", \.falseStart),
    ("greatestLag", "mm", \.greatestLag), ("leastPace", "", \.leastPace),
    ("joiningReach", "mm", \.joiningReach), ("joiningDistance", "mm", \.joiningDistance),
  ]
  print("| Threshold | Value | Holds down to | Holds up to |\n|---|---|---|---|")
  for (name, path) in times {
    sweep(name, "ms", (Thresholds()[keyPath: path].seconds * 1000).rounded()) {
      $0[keyPath: path] = .milliseconds($1)
    }
  }
  for (name, unit, path) in amounts {
    sweep(name, unit, Thresholds()[keyPath: path]) { $0[keyPath: path] = $1 }
  }
}
