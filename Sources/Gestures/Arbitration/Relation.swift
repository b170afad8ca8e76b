/// A rule for how two gestures share a touch. Gestures with no relation exclude each other.
public struct Relation {
  /// The kinds of relation. Each case reads as a sentence: "the subject waits for the other gesture".
  public enum Kind: Sendable, CaseIterable {
    /// The subject may begin only once the other gesture has failed, and fails if the other gesture begins.
    case waitsFor
    /// The other gesture waits for the subject.
    case goesBefore
    /// Both gestures may be active at once.
    case simultaneousWith
    /// The subject stays possible while the other gesture is active, and cancels that gesture when it begins.
    case takesOver
  }

  let subject: AnyGesture
  let kind: Kind
  let other: AnyGesture

  /// Relates two gestures, as in `Relation(tap, .waitsFor, doubleTap)`.
  public init(_ subject: AnyGesture, _ kind: Kind, _ other: AnyGesture) {
    self.subject = subject
    self.kind = kind
    self.other = other
  }
}

/// Why an ``Arbiter`` could not be built.
public enum ArbiterError: Error, Equatable, CustomStringConvertible {
  /// Each named gesture waits for the next, and the last for the first.
  case cycle([String])
  /// A relation names a gesture that the arbiter was not given.
  case unknownGesture(String)
  /// The gesture is listed twice, or belongs to another arbiter.
  case gestureInUse(String)

  /// A message that gives the error's cause and its remedy.
  public var description: String {
    switch self {
    case .cycle(let names):
      "gestures wait in a cycle (\((names + names.prefix(1)).joined(separator: " waits for "))); remove one relation"
    case .unknownGesture(let name):
      "a relation names \(name), which the arbiter lacks; add it to the gestures"
    case .gestureInUse(let name): "\(name) already belongs to an arbiter; make a new Gesture for each"
    }
  }
}

/// The relations between an arbiter's gestures, in which a gesture is identified by its index.
struct RelationGraph {
  /// For each gesture, the gestures that must fail before it may begin.
  private(set) var blockers: [[Int]]
  /// For each gesture, the gestures that are not stopped when it begins.
  private var survivors: [[Int]]

  init(_ gestures: [AnyGesture], _ relations: [Relation]) throws(ArbiterError) {
    blockers = gestures.map { _ in [] }
    survivors = blockers
    func index(of gesture: AnyGesture) throws(ArbiterError) -> Int {
      guard let index = gestures.firstIndex(where: { $0 === gesture }) else {
        throw .unknownGesture(gesture.name)
      }
      return index
    }
    for relation in relations {
      add(try index(of: relation.subject), relation.kind, try index(of: relation.other))
    }
    for (subject, gesture) in gestures.enumerated() {
      for (other, peer) in gestures.enumerated() where other != subject {
        if let kind = gesture.prototype.relation(to: peer.prototype) { add(subject, kind, other) }
      }
    }
    if let cycle = findCycle() { throw .cycle(cycle.map { gestures[$0].name }) }
  }

  /// Returns whether the gesture `other` must stop when the gesture `winner` begins.
  func does(_ winner: Int, stop other: Int) -> Bool {
    winner != other && (!survivors[winner].contains(other) || blockers[other].contains(winner))
  }

  private mutating func add(_ subject: Int, _ kind: Relation.Kind, _ other: Int) {
    switch kind {
    case .waitsFor: if !blockers[subject].contains(other) { blockers[subject].append(other) }
    case .goesBefore: add(other, .waitsFor, subject)
    case .takesOver: survivors[other].append(subject)
    case .simultaneousWith:
      survivors[other].append(subject)
      survivors[subject].append(other)
    }
  }

  private func findCycle() -> [Int]? {
    var isCleared = blockers.map { _ in false }
    func search(from node: Int, path: [Int]) -> [Int]? {
      if let start = path.firstIndex(of: node) { return Array(path[start...]) }
      guard !isCleared[node] else { return nil }
      for next in blockers[node] { if let cycle = search(from: next, path: path + [node]) { return cycle } }
      isCleared[node] = true
      return nil
    }
    return blockers.indices.lazy.compactMap { search(from: $0, path: []) }.first
  }
}
