import Engine
import Testing

/// Each row lists every event that changes a state.
private let changes: [(from: TouchOwnership, to: [TouchOwnership.Event: TouchOwnership])] = [
  (.desktop, [.desktopWaits: .undecided, .gestureBegan: .gesture, .abandoned: .unjudged]),
  (.undecided, [.desktopReleased: .desktop, .gestureBegan: .gesture, .abandoned: .unjudged]),
  (.gesture, [.gestureEnded: .desktop, .abandoned: .desktop]),
  (.unjudged, [.allLifted: .desktop]),
]

@Test(arguments: changes.indices, TouchOwnership.Event.allCases)
func ownershipChangesOnlyAsTheTableSays(row: Int, event: TouchOwnership.Event) {
  var ownership = changes[row].from
  ownership.transition(on: event)
  #expect(ownership == changes[row].to[event] ?? changes[row].from)
}
