import Config
import Wire

/// What the agent needs of a desktop, or of a program that stands in for a part of one.
protocol Desktop: AnyObject {
  /// The setting that chooses its indicator.
  var indicator: AgentConfig.Indicator { get }
  /// Whether it runs in this session.
  var isPresent: Bool { get }

  /// Shows a level, and calls `done` when it can take the next.
  func show(_ level: Level, done: @escaping () -> Void)

  /// Tells it the level at which a gesture left the built-in panel, if it keeps a copy of its own.
  func adopt(_ level: Level)
}

extension Desktop {
  func adopt(_ level: Level) {}
}
