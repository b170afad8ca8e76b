/// What happened between two states besides motion.
struct Transitions {
  let hasLift: Bool
  let hasLanding: Bool
  let isAny: Bool

  init(from old: TouchState, to new: TouchState) {
    let kept = old.slots(continuingIn: new)
    hasLift = kept != old.occupied || new.contactCount < old.contactCount
    hasLanding = kept != new.occupied || new.contactCount > old.contactCount
    isAny = hasLift || hasLanding || old.buttons != new.buttons
  }
}
