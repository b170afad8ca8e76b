/// What the lights of a group agree on for one gesture. Each joins when its level has been read, so that none
/// waits for another.
package struct GroupDimmingState {
  /// The lowest and the highest position from which one of them set off.
  private(set) var origins: ClosedRange<Double>?
  /// Which way they are being switched. The first to join decides.
  var isRising: Bool?

  package init() {}

  mutating func admit(origin: Double) {
    origins = min(origins?.lowerBound ?? origin, origin)...max(origins?.upperBound ?? origin, origin)
  }
}
