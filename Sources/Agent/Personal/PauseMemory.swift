import Gestures
import Linux
import Wire

/// Remembers the user's pause, and asks a restarted service for what is left of it.
final class PauseMemory {
  var send: (PersonalLine) -> Void = { _ in }
  private let scheduler: any Scheduler
  private var pause = Pause.off

  init(_ scheduler: any Scheduler) { self.scheduler = scheduler }

  func handle(_ event: Event) {
    switch (event, pause) {
    case (.pause(let next), _): pause = next
    case (.invitation, .on(nil)): send(.pause(.begin(seconds: nil)))
    case (.invitation, .on(let until?)):
      let rest = min(until - scheduler.now.seconds(since: .zero), Double(PauseRequest.longest))
      if rest > 0 { send(.pause(.begin(seconds: Int(rest.rounded(.up))))) }
    default: break
    }
  }
}
