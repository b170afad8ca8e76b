import Gestures

/// Converts between a device's own units and millimetres on its surface.
package struct Geometry: Sendable {
  /// The size in millimetres that libinput assumes for a touchpad that reports no resolution.
  private static let assumedPad = Vector(x: 69, y: 50)
  /// The diagonal in millimetres that is assumed for a touchscreen that reports no resolution. It is that of
  /// a 12 inch laptop.
  private static let assumedDiagonal = 300.0
  /// The first two rows of a calibration matrix that changes nothing.
  package static let uncalibrated: [Double] = [1, 0, 0, 0, 1, 0]

  /// The kind and size of the surface, after the calibration has been applied.
  package let surface: Surface
  /// The millimetres in one device unit of each axis.
  let unit: Vector
  private let origin: Vector
  private let xAxis: Vector
  private let yAxis: Vector

  /// Fails for a device without position axes. `size`, in millimetres, overrides the description's
  /// resolution. `calibration` is a libinput calibration matrix, which acts on coordinates from 0 to 1.
  package init?(
    _ device: DeviceDescription, kind: Surface.Kind, size: Vector? = nil, calibration: [Double] = uncalibrated
  ) {
    guard let (x, y) = device.positionRanges else { return nil }
    let raw = size ?? Self.size(x, y, kind: kind)
    unit = Vector(x: raw.x / x.span, y: raw.y / y.span)
    let m = calibration.count == 6 && calibration.allSatisfy(\.isFinite) ? calibration : Self.uncalibrated
    let isTurned = abs(m[1]) > abs(m[0])
    surface = Surface(kind, width: isTurned ? raw.y : raw.x, height: isTurned ? raw.x : raw.y)
    xAxis = Vector(x: m[0] * surface.width, y: m[3] * surface.height) * (1 / x.span)
    yAxis = Vector(x: m[1] * surface.width, y: m[4] * surface.height) * (1 / y.span)
    let shift = Vector(x: m[2] * surface.width, y: m[5] * surface.height)
    let corner: Vector = xAxis * Double(x.minimum) + yAxis * Double(y.minimum)
    origin = shift - corner
  }

  func position(of raw: RawPosition) -> Vector { origin + xAxis * Double(raw.x) + yAxis * Double(raw.y) }

  /// Returns the distance in millimetres between two positions in device units.
  func distance(from start: RawPosition, to end: RawPosition) -> Double {
    let offset = SIMD2<Double>(end) - SIMD2<Double>(start)
    return Vector(x: offset.x * unit.x, y: offset.y * unit.y).length
  }

  /// Converts a position in millimetres to device units. Returns nil if the result does not fit in an event,
  /// or if the calibration has no inverse.
  func rawPosition(of position: Vector) -> RawPosition? {
    let offset = position - origin
    let area = xAxis.x * yAxis.y - xAxis.y * yAxis.x
    guard let x = Int32(exactly: ((offset.x * yAxis.y - offset.y * yAxis.x) / area).rounded()),
      let y = Int32(exactly: ((xAxis.x * offset.y - xAxis.y * offset.x) / area).rounded())
    else { return nil }
    return RawPosition(x, y)
  }

  private static func size(_ x: AxisRange, _ y: AxisRange, kind: Surface.Kind) -> Vector {
    // libinput sets a resolution of 1 on a device that reports none, and recordings of such a device have
    // that value.
    if x.resolution > 0, y.resolution > 0, max(x.resolution, y.resolution) > 1 {
      return Vector(x: x.span / Double(x.resolution), y: y.span / Double(y.resolution))
    }
    guard kind == .touchscreen else { return assumedPad }
    let shape = x.span == y.span ? Vector(x: 16, y: 9) : Vector(x: x.span, y: y.span)
    return shape * (assumedDiagonal / shape.length)
  }
}
