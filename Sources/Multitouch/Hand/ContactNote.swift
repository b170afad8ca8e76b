/// A decision of the hand model about one contact, which `--dry-run` and `replay` print with its reason.
package enum ContactNote: Sendable {
  case restsAtEdge, restsApart, restedFirst, stuck, palm, leftBehind, landedInGesture
  case returned, liesWithHand, movesAlong, fingerSized, joinedEarly, pressedAfterRoll
  case jumped

  /// What became of the contact.
  package var change: String {
    switch self {
    case .restsAtEdge, .restsApart, .restedFirst, .stuck, .palm, .leftBehind, .landedInGesture: "set aside"
    case .returned, .liesWithHand, .movesAlong, .fingerSized, .joinedEarly, .pressedAfterRoll: "rejoined"
    case .jumped: "held in place"
    }
  }

  package var reason: String {
    switch self {
    case .restsAtEdge: "it rests at the edge"
    case .restsApart: "it rests away from the fingers"
    case .restedFirst: "it was resting before a whole hand landed"
    case .stuck: "it has not moved for a long time"
    case .palm: "it is far larger or heavier than the fingers"
    case .leftBehind: "it stayed behind while the fingers moved"
    case .landedInGesture: "it landed during a gesture"
    case .returned: "the device had lost it for a moment"
    case .liesWithHand: "it lies beside the other fingers"
    case .movesAlong: "it moves with the fingers"
    case .fingerSized: "the other contacts have grown to match it"
    case .joinedEarly: "it joined the gesture early and moves along, so the touch is handed back"
    case .pressedAfterRoll: "it only rolled while it pressed the pad, so the touch is handed back"
    case .jumped: "it jumped further than a finger can move"
    }
  }
}
