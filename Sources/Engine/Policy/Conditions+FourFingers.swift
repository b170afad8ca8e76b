import Config
import Gestures
import Multitouch

extension Conditions {
  /// Returns the axes along which a swipe of four fingers on a device reaches the desktop as one of three.
  func fourFingerAxes(on device: DeviceTraits, with profile: Profile) -> Set<Axis> {
    guard device.source == .grabbed, SubstituteFingers.canBeShown(on: device.layout),
      focusAndPause.pauseCause == nil
    else { return [] }
    switch profile.fourFingersAsThree {
    case .never: return []
    case .always: return Set(Axis.allCases)
    case .auto:
      guard focusAndPause.needsThreeFingers.contains(device.surface.kind) else { return [] }
      let acting = device.bindings(in: profile).filter {
        unavailableReason(for: $0) == nil && focusAndPause.exclusion(of: $0, on: device.name) == nil
      }
      return Set(acting.filter { $0.fingers == 3 }.compactMap(\.takenSwipeAxis))
    }
  }
}
