import Engine
import Gestures
import Wire

/// What the daemon's parts share while they handle one event.
struct EventContext {
  var engine: Engine
  var now = Instant.zero
  var effects: [Effect] = []
  var status = StatusRegistry()
  var files = ReportFiles()
  /// Whether a touch began or ended, or a device that is left alone was used.
  var sawUse = false
}
