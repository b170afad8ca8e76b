import Linux

extension Seat.Session {
  /// A session whose desktop sets logind's hint, as GNOME and Plasma do.
  package init(id: String, user: UInt32, isGreeter: Bool, isConsole: Bool = false) {
    self.init(
      id: id, user: user, isGreeter: isGreeter, isConsole: isConsole, hasDisplayServer: !isConsole,
      setsLockedHint: true)
  }

  /// A user's session whose desktop tells logind nothing of a lock, as Xfce and sway do.
  package static func silent(id: String, user: UInt32) -> Seat.Session {
    Seat.Session(
      id: id, user: user, isGreeter: false, isConsole: false, hasDisplayServer: true, setsLockedHint: false)
  }
}
