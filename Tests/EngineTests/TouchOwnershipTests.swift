import Engine
import Testing

private let waiting = TouchOwnership.undecided(hidesDropout: false)
private let hiding = TouchOwnership.undecided(hidesDropout: true)

/// Each row lists every event that changes a state.
private let changes: [(from: TouchOwnership, to: [TouchOwnership.Event: TouchOwnership])] = [
  (.desktop, [.desktopWaits: waiting, .gestureBegan: .gesture, .abandoned: .unjudged]),
  (waiting, [.fingerMissing: hiding, .desktopReleased: .desktop, .gestureBegan: .gesture, .abandoned: .unjudged]),
  (hiding, [.fingerLifted: waiting, .desktopReleased: .desktop, .gestureBegan: .gesture, .abandoned: .unjudged]),
  (.gesture, [.gestureEnded: .desktop, .abandoned: .desktop]),
  (.unjudged, [.allLifted: .desktop]),
]

@Test(arguments: changes.indices, TouchOwnership.Event.allCases)
func ownershipChangesOnlyAsTheTableSays(row: Int, event: TouchOwnership.Event) {
  var ownership = changes[row].from
  ownership.transition(on: event)
  #expect(ownership == changes[row].to[event] ?? changes[row].from)
}
