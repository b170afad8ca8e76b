import Gestures

/// SplitMix64: the same numbers for the same seed, on every machine.
package struct Seeded: RandomNumberGenerator {
  private var state: UInt64

  package init(_ seed: Int) { state = UInt64(truncatingIfNeeded: seed) }

  package mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    var mixed = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
    mixed = (mixed ^ mixed >> 27) &* 0x94d0_49bb_1331_11eb
    return mixed ^ mixed >> 31
  }

  package mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }
  package mutating func whole(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }
  package mutating func chance(_ share: Double) -> Bool { number(0...1) < share }
  package mutating func pick<Item>(_ items: [Item]) -> Item { items[whole(0...items.count - 1)] }
}

/// The instant so many milliseconds after zero.
package func ms(_ milliseconds: Double) -> Instant { Instant(microseconds: Int64(milliseconds * 1000)) }
