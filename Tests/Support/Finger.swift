import Gestures
import Glibc

/// A scripted finger. Times are in milliseconds and places in millimetres.
package struct Finger: Sendable {
  package var down: ClosedRange<Double>
  package var path: @Sendable (Double) -> Vector
  package var size = 8.0
  package var isPalm = false
  package var isHovering = false

  package init(_ down: ClosedRange<Double>, path: @escaping @Sendable (Double) -> Vector) {
    (self.down, self.path) = (down, path)
  }

  /// A finger that rests, and then moves at `velocity` millimetres a second from the time `start`.
  package init(
    _ down: ClosedRange<Double>, x: Double, y: Double, velocity: Vector = .zero, from start: Double = 0
  ) {
    self.init(down) { Vector(x: x, y: y) + velocity * (max($0 - start, 0) / 1000) }
  }

  package func isDown(at time: Double) -> Bool { time >= down.lowerBound && time < down.upperBound }
}

extension Vector {
  /// A velocity, in a direction so many degrees clockwise from up.
  package static func heading(_ degrees: Double, speed: Double = 80) -> Vector {
    Vector(x: sin(degrees * .pi / 180), y: -cos(degrees * .pi / 180)) * speed
  }
}

extension [Finger] {
  /// Fingers side by side, one for each landing time, that move as one.
  package static func row(
    landing: [Double], until end: Double, velocity: Vector = .zero, from start: Double = 0, x: Double = 40,
    y: Double = 55
  ) -> [Finger] {
    landing.enumerated().map {
      Finger($1...end, x: x + 17 * Double($0), y: y, velocity: velocity, from: start)
    }
  }

  /// Fingers on a ring that grows by `growth` millimetres and turns by `turn` degrees a second.
  package static func ring(
    _ count: Int = 2, growth: Double = 0, turn: Double = 0, from start: Double = 0, until end: Double = 400
  ) -> [Finger] {
    (0..<count).map { index in
      Finger(start...end) { time in
        let seconds = (time - start) / 1000
        return Vector(x: 65, y: 40)
          + .heading(90 + 360 * Double(index) / Double(count) + turn * seconds, speed: 20 + growth * seconds)
      }
    }
  }

  /// The same fingers, so many milliseconds later.
  package func later(by delay: Double) -> [Finger] {
    map { finger in
      Finger(finger.down.lowerBound + delay...finger.down.upperBound + delay) { finger.path($0 - delay) }
    }
  }

  /// The same fingers, one of which the device loses for a while, and then takes for a new one.
  package func losing(_ index: Int, during gap: ClosedRange<Double>) -> [Finger] {
    var fingers = self + [self[index]]
    fingers[index].down = self[index].down.lowerBound...gap.lowerBound
    fingers[count].down = gap.upperBound...self[index].down.upperBound
    return fingers
  }

  /// One to three touches of any sort, tidy or not.
  package static func random(_ random: inout Seeded) -> [Finger] {
    var (fingers, start) = ([Finger](), 0.0)
    for _ in 0..<random.whole(1...3) {
      let (count, length) = (
        random.pick([1, 1, 2, 2, 3, 3, 3, 4, 5]), random.pick([60, 120, 300, 650]) * random.number(0.8...1.2)
      )
      if count > 1, random.chance(0.25) {
        fingers += ring(
          count, growth: random.pick([0, 30, -20]), turn: random.pick([0, 90, -90]), from: start,
          until: start + length)
      } else {
        let velocity = Vector.heading(
          random.pick([0, 180, 90, 270, random.number(0...360)]), speed: random.pick([0, 20, 80, 80, 200]))
        let (spread, moves, left) = (
          random.pick([0, 30, 150]), start + random.pick([0, 0, 100]), random.pick([2.0, 30, 30])
        )
        for index in 0..<count {
          let landing = start + (index == 0 ? 0 : random.number(0...Double(spread)))
          let lift = Swift.max(start + length + random.number(0...Double(spread)), landing + 15)
          fingers.append(
            Finger(
              landing...lift, x: left + 17 * Double(index), y: 40,
              velocity: random.chance(0.08) ? .zero : velocity, from: moves))
        }
      }
      start += length + random.pick([-30, 40, 200, 600])
    }
    return fingers
  }

  /// The times of a device's frames, until all fingers have lifted.
  package func frameTimes(every interval: Double = 7) -> [Double] {
    Swift.Array(stride(from: 0, through: (map(\.down.upperBound).max() ?? 0) + interval, by: interval))
  }

  package var frames: [Frame] {
    frameTimes().map { time in
      let contacts = enumerated().filter { $1.isDown(at: time) }.map {
        Contact(id: $0, x: $1.path(time).x, y: $1.path(time).y)
      }
      return Frame(at: ms(time), contacts: contacts)
    }
  }
}
