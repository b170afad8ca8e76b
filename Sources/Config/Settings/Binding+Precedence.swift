import Gestures

extension Binding {
  /// Returns why one of `others` is always recognized instead of this binding, or nil if this binding can
  /// win.
  func reasonItCannotWin(among others: [Binding]) -> Warning? {
    others.first { $0.name != name && $0.fingers == fingers && $0.alwaysBeats(self) }.map {
      Warning(
        text: "can never win, because \($0.name), a \($0.summary), always takes the touch first; "
          + "change its fingers or direction, or let it go before \($0.name)",
        conflict: .gestures(name, $0.name))
    }
  }

  private func alwaysBeats(_ other: Binding) -> Bool {
    guard scope == Scope(), other.scope.only.isEmpty || !isAmbiguous(with: other) else { return false }
    // Keys and commands are inactive on a locked screen, and commands also with no agent, so the other
    // binding can still win at those times.
    switch (action, other.action) {
    case (.keys, .keys), (.keys, .command), (.keys, .desktop), (.dim, _), (.toggle, _): break
    case (.keys, _), (.command, _), (.desktop, _): return false
    }
    let goesFirst = isDeclared(before: other) && !other.waitsForLongerSwipe(self)
    switch (kind, other.kind) {
    case (.drag, .longPress(let duration)) where needsRest: return rest < duration && !isLinked(to: other)
    case (.longPress(let duration), .drag) where other.needsRest:
      return duration < other.rest && !isLinked(to: other)
    case _ where needsRest || other.needsRest: return goesFirst && needsRest && rest <= other.rest
    case (.drag(let axis), .swipe(let direction)):
      // A drag is recognized sooner than a swipe, so the drag wins even without `goes_before`.
      let sparesIt =
        other.links.contains { $0.other == name && $0.kind != .waitsFor }
        || links.contains { $0.other == other.name && ($0.kind == .waitsFor || $0.kind == .simultaneousWith) }
      return direction.axis == axis && (goesFirst || !sparesIt)
    case (.longPress(let own), .longPress(let theirs)): return goesFirst && own <= theirs
    case (.pinch(nil), .pinch), (.rotate(nil), .rotate): return goesFirst
    default: return goesFirst && kind == other.kind
    }
  }
}
