/// A set of slot numbers, iterated in rising order.
package struct SlotSet: Equatable, Sequence, IteratorProtocol, Sendable {
  var rawValue: UInt64

  package init(rawValue: UInt64 = 0) { self.rawValue = rawValue }

  var count: Int { rawValue.nonzeroBitCount }
  package var isEmpty: Bool { rawValue == 0 }

  func union(_ other: SlotSet) -> SlotSet { SlotSet(rawValue: rawValue | other.rawValue) }
  func intersection(_ other: SlotSet) -> SlotSet { SlotSet(rawValue: rawValue & other.rawValue) }
  func subtracting(_ other: SlotSet) -> SlotSet { SlotSet(rawValue: rawValue & ~other.rawValue) }

  /// Returns whether the set has `slot`. Unlike the subscript, this accepts a number outside 0 to 63.
  func contains(_ slot: Int) -> Bool { slot >= 0 && rawValue >> slot & 1 == 1 }

  subscript(slot: Int) -> Bool {
    get { rawValue &>> UInt64(slot) & 1 == 1 }
    set { rawValue = newValue ? rawValue | 1 &<< UInt64(slot) : rawValue & ~(1 &<< UInt64(slot)) }
  }

  package mutating func next() -> Int? {
    guard rawValue != 0 else { return nil }
    defer { rawValue &= rawValue - 1 }
    return rawValue.trailingZeroBitCount
  }
}

/// A set of `ABS_` codes, iterated in rising order.
package struct AxisSet: Sequence, IteratorProtocol, Sendable {
  private var bits = SlotSet()

  init(_ codes: [EventCode]) { for code in codes { bits[Int(code)] = true } }

  func contains(_ code: EventCode) -> Bool { bits.contains(Int(code)) }

  package mutating func next() -> EventCode? { bits.next().map(EventCode.init(truncatingIfNeeded:)) }
}
