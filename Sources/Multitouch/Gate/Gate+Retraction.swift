import Gestures

// Evdev has no cancel, and a contact that simply lifts soon after landing is a tap. A retracted touch
// therefore stays on the clone, frozen, as "ghosts" until the desktop can no longer take it for one.
extension Gate {
  /// libinput's time for a tap, which each landing restarts.
  static let tapTime = Duration.milliseconds(180)
  /// `tapTime`, and 40 ms for a desktop that reads late.
  private static let ghostTime = Duration.milliseconds(220)
  /// The number of fingers at which libinput gives up on a tap at once.
  private static let crowd = 4

  /// A palm flag cancels a touch on screens and internal pads. A finger that has no slot cannot be flagged,
  /// and would be left as a tap of its own, so pads too small for a flagged crowd get no flags.
  private var flagsPalms: Bool {
    layout.reporting == .slots && (layout.kind == .touchscreen || layout.slotCount >= Self.crowd)
  }

  /// Takes the current touch back from the desktop.
  package func retract(at time: Instant) {
    leaveStep()
    backlog.clear()
    landingsUntil = nil
    wanted.assign(encoder.shown, layout)
    guard wanted.contactCount > 0 else { return }
    if flagsPalms { for slot in wanted.occupied { wanted.slots[slot][Absolute.toolType] = ToolType.palm } }
    encoder.encode(wanted, at: time)
    ghostsUntil = layout.kind == .touchpad ? encoder.lastLanding + Self.ghostTime : time
    settleGhosts(isNeeded: false, at: time)
  }

  /// Leaves the clone with nothing down, at once and without a click.
  package func close(at time: Instant) {
    retract(at: time)
    settleGhosts(isNeeded: true, at: time)
    wanted.liftAll()
    wanted.buttons = []
    encoder.encode(wanted, at: time)
    isInStep = true
  }

  /// Lifts the ghosts if their time is up, or if the clone `isNeeded` for another touch.
  func settleGhosts(isNeeded: Bool, at time: Instant) {
    guard let due = ghostsUntil, time >= due || isNeeded else { return }
    if time < due { crowdOut(at: time) }
    wanted.liftAll()
    encoder.encode(wanted, at: time)
    ghostsUntil = nil
  }

  /// Ends the desktop's wait for a tap by adding ghosts until there are too many for one.
  private func crowdOut(at time: Instant) {
    // The topmost contact is the one that libinput is least likely to discount as a thumb.
    if let model = wanted.occupied.min(by: { wanted.slots[$0].position.y < wanted.slots[$1].position.y }) {
      for slot in wanted.slots.indices where !wanted.occupied[slot] && wanted.occupied.count < Self.crowd {
        wanted.slots[slot] = wanted.slots[model]
        wanted.occupied[slot] = true
      }
    }
    wanted.buttons.fingerCount = max(Self.crowd, wanted.contactCount)
    encoder.encode(wanted, at: time)
  }
}
