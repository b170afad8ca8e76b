import Engine
import Gestures
import Wire

/// The state that the daemon's parts share while they handle one event, including the effects that they
/// produce.
struct EventContext {
  var engine: Engine
  var now = Instant.zero
  var effects: [Effect] = []
  var status = StatusRegistry()
  var files = ReportFiles()
  /// Whether this event showed user activity: a touch began or ended, or an ignored device was used.
  var sawUse = false
  /// Whether this event changed something from which the daemon derives the engine's conditions. The daemon
  /// then recomputes them, once.
  var needsRefresh = false
}
