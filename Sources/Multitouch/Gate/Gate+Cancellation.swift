import Gestures

// Evdev has no cancel, and a contact that simply lifts soon after landing is a tap. A cancelled touch
// therefore stays on the clone, frozen, until the desktop can no longer take it for one.
extension Gate {
  /// libinput's time for a tap, which each landing restarts.
  static let tapTime = Duration.milliseconds(180)
  /// `tapTime`, and 40 ms for a desktop that reads late.
  private static let lingerTime = Duration.milliseconds(220)
  /// The number of fingers at which libinput gives up on a tap at once.
  private static let crowd = 4

  /// A palm flag cancels a touch on screens and internal pads. A finger that has no slot cannot be flagged,
  /// and would be left as a tap of its own, so pads too small for a flagged crowd get no flags.
  private var flagsPalms: Bool {
    layout.reporting == .slots && (layout.kind == .touchscreen || layout.slotCount >= Self.crowd)
  }

  /// Takes the current touch back from the desktop.
  package mutating func cancelTouch(at time: Instant) {
    backlog.clear()
    isFull = false
    wanted.assign(encoder.shown, layout)
    guard wanted.contactCount > 0 else {
      state = .suppressing
      return
    }
    if flagsPalms { for slot in wanted.occupied { wanted.slots[slot][Absolute.toolType] = ToolType.palm } }
    encoder.encode(wanted, at: time)
    state = .cancelling(liftAt: layout.kind == .touchpad ? encoder.lastLanding + Self.lingerTime : time)
    liftCancelledContacts(isUrgent: false, at: time)
  }

  /// Leaves the clone with nothing down, at once and without a click.
  package mutating func close(at time: Instant) {
    cancelTouch(at: time)
    liftCancelledContacts(isUrgent: true, at: time)
    wanted.liftAll()
    wanted.buttons = []
    encoder.encode(wanted, at: time)
    state = .forwarding(hasSkippedMotion: false)
  }

  /// Lifts them if their time is up, or if another touch needs the clone and so it `isUrgent`.
  mutating func liftCancelledContacts(isUrgent: Bool, at time: Instant) {
    guard case .cancelling(let due) = state, time >= due || isUrgent else { return }
    if time < due { cancelTap(at: time) }
    wanted.liftAll()
    encoder.encode(wanted, at: time)
    state = .suppressing
  }

  /// Ends the desktop's wait for a tap by adding contacts until there are too many for one.
  private mutating func cancelTap(at time: Instant) {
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
