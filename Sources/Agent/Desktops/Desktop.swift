import Config
import Lights
import Wire

/// What the agent needs of a desktop, or of a program that stands in for a part of one.
protocol Desktop: AnyObject {
  /// The setting that chooses its indicator.
  var indicator: AgentConfig.Indicator { get }
  /// Whether it runs in this session.
  var isPresent: Bool { get }
  /// What it can do for the service just now.
  var offer: AgentCapabilities { get }
  /// The brightness that it offers.
  var brightness: (any Control)? { get }

  /// One of the controls in its offer.
  func control(named name: String) -> (any Control)?

  /// Starts to follow the desktop, and calls `onChange` whenever `offer` may have changed.
  func start(onChange: @escaping () -> Void)

  /// Shows a level, and tells `done` whether it could, once it can take the next.
  func show(_ level: Level, done: @escaping (Bool) -> Void)

  /// Tells it a level that the service wrote, if it keeps a copy of its own. Without `showing`, its indicator
  /// must not appear.
  func adopt(_ level: FinalLevel, showing: Bool)
}

extension Desktop {
  var offer: AgentCapabilities { AgentCapabilities() }
  var brightness: (any Control)? { nil }

  func control(named name: String) -> (any Control)? { nil }
  func start(onChange: @escaping () -> Void) {}
  func adopt(_ level: FinalLevel, showing: Bool) {}
}

/// A level that a desktop, a monitor or a sound server keeps. It speaks in the service's units, from 0 to a `maximum`.
protocol Control: AnyObject {
  /// The least time between two levels.
  var interval: Duration { get }

  /// `done` gets nil if the desktop refuses.
  func read(outOf maximum: Int, done: @escaping (Int?) -> Void)

  /// With `showing`, the desktop also shows its indicator. `done` gets nil if it refuses, and another level if it
  /// was found there, for the gesture to go on from.
  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Int?) -> Void)
}

/// Where a gesture left the built-in panel.
struct FinalLevel {
  let value: Int
  let panel: Light
  /// Which way it last moved; nil if the gesture did not move it.
  let isRising: Bool?
}
