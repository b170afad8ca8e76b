import Gestures
import Text

// This file declares the keys of a gesture's table that say what the fingers do.
extension TableReader {
  /// The values of a gesture table's `type` key.
  private enum TypeName: String, CaseIterable {
    case tap
    case longPress = "long-press"
    case swipe, drag, pinch, rotate, edge
  }

  /// A gesture's kind and the distance that its fingers must cover. The nodes of the `distance` and `when`
  /// keys are kept, so that a later warning can point to them.
  struct Movement {
    var kind: GestureKind?
    var reach = Reach()
    var distanceKey: ConfigNode?
    var momentKey: ConfigNode?
  }

  /// Reads a gesture's movement, whose kind is nil if the table gives no valid one. With `hasDefault`, a
  /// table with no `type` is a drag.
  func readMovement(hasDefault: Bool) -> Movement {
    var type: TypeName? = hasDefault && (!has("type") || !doKeysApply) ? .drag : nil
    read("type", Format.choice().optional, into: &type, .anyone)
    guard let type else { return Movement() }
    let subject = "type \"\(type.rawValue)\""
    var (taps, duration, edge) = (1, LongPressRecognizer.defaultDuration, Edge?.none)
    keys(if: type == .tap, for: subject) { read("taps", Format.whole(1...3), into: &taps, .anyone) }
    keys(if: type == .longPress, for: subject) {
      read("duration", Format.milliseconds(200...5000), into: &duration, .anyone)
    }
    keys(if: type == .edge, for: subject) { edge = readRequired("edge", by: subject) }
    var movement = Movement()
    keys(if: type != .tap && type != .longPress, for: subject) {
      movement.kind = readDirection(of: type, at: edge, subject)
    }
    if type == .tap { movement.kind = .tap(count: taps) }
    if type == .longPress { movement.kind = .longPress(duration) }
    keys(if: [.swipe, .pinch, .rotate].contains(type), for: subject) {
      movement.distanceKey = read(
        "distance", Format.number(1...1000, "mm"), into: &movement.reach.distance, .anyone)
      movement.momentKey = read("when", Format.choice(), into: &movement.reach.moment, .anyone)
    }
    return movement
  }

  func warnOfIneffectiveReach(_ movement: Movement, of binding: Binding) {
    if !binding.hasReach, binding.reach != Reach() {
      for key in [movement.distanceKey, movement.momentKey] {
        warn(
          ineffective: key,
          "on action \"\(binding.action.name.word)\", which follows the fingers; remove it")
      }
    }
    let isSwipe = if case .swipe = binding.kind { true } else { false }
    let least = isSwipe ? binding.swipeDistance : Deformation.distance
    guard binding.hasReach, binding.reach.distance < least else { return }
    warn(
      ineffective: movement.distanceKey,
      "below \(least.plain) mm, which it takes to tell this \(isSwipe ? "swipe" : "gesture")")
  }

  func readFingers(for kind: GestureKind?, into fingers: inout Int?) {
    guard let key = read("fingers", Format.whole(1...5).optional, into: &fingers, .anyone), fingers == 1
    else { return }
    switch kind {
    case .pinch, .rotate: addError(at: key.position, "one finger cannot pinch or rotate; use 2 or more")
    default: break
    }
  }

  func readRest(for kind: GestureKind?, into rest: inout Duration) {
    let isDrag =
      switch kind {
      case .drag, nil: true
      default: false
      }
    keys(if: isDrag, for: "a gesture that is not a drag") {
      read("after_rest", Format.milliseconds(0...5000), into: &rest, .anyone)
    }
  }

  /// Reads `direction`, which takes different words for each type of gesture.
  private func readDirection(of type: TypeName, at edge: Edge?, _ subject: String) -> GestureKind? {
    let key = "direction"
    func value<Value>(_ format: ValueFormat<Value>, or preset: Value) -> Value {
      var value = preset
      read(key, format, into: &value, .anyone)
      return value
    }
    func sense<Value: Format.Words>() -> Value? {
      value(Format.choice(among: Value.allCases.map { ($0.rawValue, $0) } + [("both", nil)]), or: nil)
    }
    switch type {
    case .swipe: return readRequired(key, by: subject).map(GestureKind.swipe)
    case .drag, .tap, .longPress: return .drag(value(Format.choice(), or: .vertical))
    case .pinch: return .pinch(sense())
    case .rotate: return .rotate(sense())
    case .edge:
      let axis: Axis = value(Format.choice(), or: edge?.inward.axis == .vertical ? .horizontal : .vertical)
      return edge.map { .edge($0, axis) }
    }
  }

  private func readRequired<Value: Format.Words>(_ key: String, by subject: String) -> Value? {
    var value: Value?
    read(key, Format.choice().optional, into: &value, .anyone)
    if doKeysApply, !has(key) {
      addError("\(subject) needs \(key): one of \(Value.allCases.map(\.rawValue).quoted)")
    }
    return value
  }
}
