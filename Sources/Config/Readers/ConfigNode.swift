import Text

/// A line and a column in a config file, both counted from 1.
package struct Position: Comparable, Sendable {
  package var line: Int
  package var column: Int
  /// Whether the position is in the system's file, under a personal file. Such positions sort before all
  /// others.
  var isInherited = false

  package init(line: Int, column: Int) {
    self.line = line
    self.column = column
  }

  package static let start = Position(line: 1, column: 1)

  package static func < (a: Position, b: Position) -> Bool {
    a.isInherited == b.isInherited ? (a.line, a.column) < (b.line, b.column) : a.isInherited
  }
}

/// A parsed TOML value, with its key if it is in a table.
package struct ConfigNode: Equatable, Sendable {
  /// The content of a TOML value: a scalar, a list or a table.
  package enum Value: Equatable, Sendable {
    case flag(Bool)
    case number(Double)
    case text(String)
    case list([ConfigNode])
    case table([ConfigNode])
    /// A date or time, which no setting takes.
    case other
  }

  package var key: String
  package var keyPosition: Position
  package var value: Value
  package var position: Position

  package init(key: String, at keyPosition: Position, _ value: Value, at position: Position) {
    self.key = key
    self.keyPosition = keyPosition
    self.value = value
    self.position = position
  }
}

/// An error or a warning, with its position in a config file.
package struct Problem: Equatable, Sendable {
  package var position: Position
  package var message: String
  package var isWarning: Bool
  package var conflict: Conflict?

  package init(at position: Position, _ message: String, isWarning: Bool = false, conflict: Conflict? = nil) {
    self.conflict = conflict
    self.position = position
    self.message = message
    self.isWarning = isWarning
  }

  package func text(in file: String) -> String {
    "\(file):\(position.line):\(position.column): \(isWarning ? "warning: " : "")\(message)"
      .printable
  }
}

/// The error for an invalid config file, which lists every problem in the file's order.
package struct ConfigError: Error, Equatable {
  package var problems: [Problem]

  package init(_ problems: [Problem]) {
    // A device table repeats the checks of what it inherits, and so can find a problem again.
    self.problems = []
    for problem in problems.sorted(by: { $0.position < $1.position }) where problem != self.problems.last {
      self.problems.append(problem)
    }
  }
}
