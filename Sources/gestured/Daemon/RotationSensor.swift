import Engine
import LinuxIO

/// Follows iio-sensor-proxy without claiming the accelerometer. The proxy updates the orientation only
/// while someone else has a claim, which is how a desktop auto-rotates.
final class RotationSensor {
  private static let proxy = Bus.Endpoint("net.hadess.SensorProxy", "/net/hadess/SensorProxy")

  private let bus: Bus
  private let onRotation: (ScreenRotation) -> Void

  init(_ bus: Bus, onRotation: @escaping (ScreenRotation) -> Void) {
    (self.bus, self.onRotation) = (bus, onRotation)
    bus.follow(Self.proxy.service) { [weak self] in self?.ask() }
    bus.onSignal("sender='\(Self.proxy.service)',member='PropertiesChanged'") { values in
      if let orientation = values.dropFirst().first?["AccelerometerOrientation"]?.text {
        onRotation(ScreenRotation(orientation: orientation))
      }
    }
  }

  /// Newer proxies signal only to those with a claim, so each touch asks as well.
  func ask() {
    guard bus.owned.contains(Self.proxy.service) else { return }
    bus.property("AccelerometerOrientation", of: Self.proxy) { [onRotation] in
      if let orientation = $0?.text { onRotation(ScreenRotation(orientation: orientation)) }
    }
  }
}
