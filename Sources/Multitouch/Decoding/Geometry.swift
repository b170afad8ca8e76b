import Gestures

/// Maps a device's own units to millimetres on its panel.
package struct Geometry: Sendable {
  /// Millimetres that libinput assumes for a pad that gives no resolution.
  private static let assumedPad = Vector(x: 69, y: 50)
  /// The diagonal in millimetres assumed for a screen that gives no resolution: a 12 inch laptop.
  private static let assumedDiagonal = 300.0
  /// The first two rows of a calibration matrix that changes nothing.
  package static let uncalibrated: [Double] = [1, 0, 0, 0, 1, 0]

  /// The panel, as calibrated.
  package let surface: Surface
  /// Millimetres in one unit of each raw axis.
  let unit: Vector
  private let origin: Vector
  private let xAxis: Vector
  private let yAxis: Vector

  /// Fails for a device without position axes. `size` overrides the description's resolution, and
  /// `calibration` acts on coordinates from 0 to 1, as libinput's does.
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

  /// Millimetres between two raw positions.
  func distance(from start: RawPosition, to end: RawPosition) -> Double {
    let offset = SIMD2<Double>(end) - SIMD2<Double>(start)
    return Vector(x: offset.x * unit.x, y: offset.y * unit.y).length
  }

  /// Nil for a place that no contact can have, or a calibration that has no inverse.
  func rawPosition(of position: Vector) -> RawPosition? {
    let offset = position - origin
    let area = xAxis.x * yAxis.y - xAxis.y * yAxis.x
    guard let x = Int32(exactly: ((offset.x * yAxis.y - offset.y * yAxis.x) / area).rounded()),
      let y = Int32(exactly: ((xAxis.x * offset.y - xAxis.y * offset.x) / area).rounded())
    else { return nil }
    return RawPosition(x, y)
  }

  private static func size(_ x: AxisRange, _ y: AxisRange, kind: Surface.Kind) -> Vector {
    // libinput writes a resolution of 1 where there is none, and recordings carry that on.
    if x.resolution > 0, y.resolution > 0, max(x.resolution, y.resolution) > 1 {
      return Vector(x: x.span / Double(x.resolution), y: y.span / Double(y.resolution))
    }
    guard kind == .touchscreen else { return assumedPad }
    let shape = x.span == y.span ? Vector(x: 16, y: 9) : Vector(x: x.span, y: y.span)
    return shape * (assumedDiagonal / shape.length)
  }
}
