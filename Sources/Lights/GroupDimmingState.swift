/// The state that the lights of a group share during one gesture, so that they move together. Each light
/// joins when its level has been read, so that no light waits for another.
package struct GroupDimmingState {
  /// The lowest and the highest starting position among the group's lights.
  private(set) var origins: ClosedRange<Double>?
  /// Whether a toggle is switching the lights on. The first light to join decides for the group.
  var isRising: Bool?

  package init() {}

  mutating func admit(origin: Double) {
    origins = min(origins?.lowerBound ?? origin, origin)...max(origins?.upperBound ?? origin, origin)
  }
}
