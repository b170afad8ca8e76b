/// The rule for whether a personal file may set a config key. Root may set every key in the system's file.
enum KeyAccess<Value> {
  /// A personal file may only repeat the system's value.
  case rootOnly
  /// A personal file may set any value. `UserConfigPolicy` still judges what several keys amount to together.
  case anyone
  /// A personal file may set a value for which this function finds no fault, given the system's value.
  case narrowOnly((_ own: Value, _ system: Value) -> Refusal?)
  /// The same as `narrowOnly` if the system's file sets the key. The key's default binds nobody.
  case withinWrittenLimit((_ own: Value, _ system: Value) -> Refusal?)
}

/// The reason why a personal file's setting is refused, and the remedy.
struct Refusal {
  /// Completes the sentence "a personal file cannot ...".
  let violation: String
  let remedy: String

  init(to violation: String, _ remedy: String = "remove it") {
    self.violation = violation
    self.remedy = remedy
  }

  /// Creates the refusal of a list that lacks some of the `needed` items, or returns nil if the list has them
  /// all.
  init?(to violation: String, unless list: [String], has needed: [String]) {
    let missing = needed.filter { !list.contains($0) }
    guard !missing.isEmpty else { return nil }
    self.init(to: violation, "keep \(missing.quoted) in the list")
  }

  func problem(with path: [String], at position: Position) -> Problem {
    Problem(
      at: position,
      "\(path.joined(separator: ".")): a personal file cannot \(violation); \(remedy), or have root change the system's file"
    )
  }
}
