import Gestures
import Text

extension Timeline {
  // The dimensions of the picture, in pixels.
  private static let width = 860.0
  private static let margin = 20.0
  private static let labelWidth = 170.0
  private static let chartHeight = 70.0
  private static let laneHeight = 24.0

  private static let fingerColour = "#0072b2"
  private static let desktopColour = "#d55e00"
  private static let stateColours: [GestureState: String] = [
    .possible: "#cfe3f3", .waiting: "#f5d78e", .active: "#7fd1ae", .ended: "#d9f0e6", .cancelled: "#f0b9a0",
    .failed: "#e4e4e4",
  ]

  /// The timeline as an SVG picture. It shows the fingers' paths, the paths that the desktop got, each
  /// recognizer's states and result, and the light's level.
  package var svg: String {
    var parts = [text(title, x: Self.margin, y: 26, attributes: "font-weight='bold'")]
    let padWidth = (Self.width - 3 * Self.margin) / 2
    let scale = min(padWidth / surface.width, 220 / surface.height)
    let streams = [
      ("What the fingers did", fingers, Self.fingerColour),
      ("What the desktop got", desktop, Self.desktopColour),
    ]
    for (index, (label, tracks, colour)) in streams.enumerated() {
      let corner = Vector(x: Self.margin + Double(index) * (padWidth + Self.margin), y: 60)
      parts += [
        text(label, x: corner.x, y: 52),
        box(corner, Vector(x: surface.width, y: surface.height) * scale, fill: "#f6f6f6"),
      ]
      for path in tracks.sortedPaths {
        let points = path.map { corner + $0.position * scale }
        parts.append(line(points, colour))
        parts += points.prefix(1).map {
          "<circle cx='\(number($0.x))' cy='\(number($0.y))' r='5' fill='\(colour)'/>"
        }
      }
    }
    var top = 60 + surface.height * scale + Self.margin
    let travels = streams.flatMap { _, tracks, colour in
      tracks.sortedPaths.map { path in
        (path.map { ($0.time, ($0.position - path[0].position).length) }, colour)
      }
    }
    let farthest = max(travels.flatMap(\.0).map(\.1).max() ?? 0, 1)
    parts += chart(
      "travel, 0 to \(farthest.rounded().plain) mm", top: &top,
      travels.map { ($0.0.map { ($0.0, $0.1 / farthest) }, $0.1) })
    for lane in lanes { parts += draw(lane.name, lane.states, top: &top) }
    top += 8
    parts += chart("level, 0 to 100%", top: &top, [(levels.map { ($0.time, $0.share) }, "#009e73")])
    for tick in 0...5 {
      let time = duration * Double(tick) / 5
      let anchor = tick == 5 ? "end" : "middle"
      parts.append(
        text(
          "\((time * 1000).rounded().plain) ms", x: x(after: time), y: top + 8,
          attributes: "text-anchor='\(anchor)'"))
    }
    top += 16
    for (caption, hasWon) in captions {
      top += 18
      parts.append(text(caption, x: Self.margin, y: top, attributes: hasWon ? "font-weight='bold'" : ""))
    }
    let size = Vector(x: Self.width, y: top + Self.margin)
    let head =
      "<svg xmlns='http://www.w3.org/2000/svg' width='\(number(size.x))' height='\(number(size.y))' font-family='sans-serif' font-size='13'>"
    return ([head, box(.zero, size, fill: "white")] + parts + ["</svg>\n"]).joined(separator: "\n")
  }

  private var duration: Double { max(end.seconds(since: start ?? end), 0.001) }

  private func x(after seconds: Double) -> Double {
    Self.labelWidth + seconds / duration * (Self.width - Self.margin - Self.labelWidth)
  }

  private func x(at time: Instant) -> Double { x(after: time.seconds(since: start ?? time)) }

  /// Draws a line chart at `top`, and moves `top` below the chart. Each series has a colour and values from 0
  /// to 1.
  private func chart(_ label: String, top: inout Double, _ series: [([(Instant, Double)], String)])
    -> [String]
  {
    defer { top += Self.chartHeight + 8 }
    let size = Vector(x: x(after: duration) - Self.labelWidth, y: Self.chartHeight)
    let bottom = top + size.y
    return [
      text(label, x: Self.margin, y: top + 38),
      box(Vector(x: Self.labelWidth, y: top), size, fill: "#f6f6f6"),
    ]
      + series.map { values, colour in
        line(values.map { Vector(x: x(at: $0.0), y: bottom - $0.1 * size.y) }, colour)
      }
  }

  private func draw(_ name: String, _ states: [(time: Instant, state: GestureState)], top: inout Double)
    -> [String]
  {
    defer { top += Self.laneHeight }
    var parts = [text(name, x: Self.margin, y: top + 15)]
    for (entry, until) in zip(states, states.dropFirst().map(\.time) + [end]) {
      let left = x(at: entry.time)
      let width = x(at: until) - x(at: entry.time)
      guard let colour = Self.stateColours[entry.state], width > 0 else { continue }
      parts.append(box(Vector(x: left, y: top), Vector(x: width, y: Self.laneHeight - 3), fill: colour))
      if width > 56 { parts.append(text(entry.state.rawValue, x: left + 4, y: top + 15)) }
    }
    return parts
  }

  private func number(_ value: Double) -> String { ((value * 10).rounded() / 10).plain }

  private func box(_ corner: Vector, _ size: Vector, fill: String) -> String {
    "<rect x='\(number(corner.x))' y='\(number(corner.y))' width='\(number(size.x))' height='\(number(size.y))' fill='\(fill)'/>"
  }

  private func line(_ points: [Vector], _ colour: String) -> String {
    let list = points.map { "\(number($0.x)),\(number($0.y))" }.joined(separator: " ")
    return "<polyline points='\(list)' fill='none' stroke='\(colour)' stroke-width='2'/>"
  }

  private func text(_ content: String, x: Double, y: Double, attributes: String = "") -> String {
    let entities: [Unicode.Scalar: String] = [
      "<": "&lt;", ">": "&gt;", "&": "&amp;", "\u{fffe}": "?", "\u{ffff}": "?",
    ]
    let escaped = content.printable.unicodeScalars.map { entities[$0] ?? String($0) }.joined()
    return "<text x='\(number(x))' y='\(number(y))' \(attributes)>\(escaped)</text>"
  }
}

extension Timeline.Tracks {
  fileprivate var sortedPaths: [[(time: Instant, position: Vector)]] {
    paths.sorted { $0.key < $1.key }.map(\.value)
  }
}
