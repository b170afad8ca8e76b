import Gestures
import TestSupport

let surface = Surface(.touchpad, width: 130, height: 80)

/// A recognizer that makes the next proposal of a script each time it is asked, sensible or not.
struct Scripted: Recognizer {
  enum Move: CaseIterable {
    case wait, doze, update, finish, fail, sleep, sleepInThePast
  }

  var moves: [Move]
  private var index = 0

  init(_ moves: [Move]) { self.moves = moves }

  mutating func recognize(_ touches: Touches) -> Proposal<Int> {
    index += 1
    switch moves.dropFirst(index - 1).first ?? .wait {
    case .wait: return .wait
    case .doze: return .waitForLandingOrLift
    case .update: return .update(index)
    case .finish: return .finish(index)
    case .fail: return .fail(.moved)
    case .sleep: return .waitUntil(touches.time + .milliseconds(15))
    case .sleepInThePast: return .waitUntil(touches.time)
    }
  }
}

/// Everything that an arbiter's gestures told their listeners, in order.
final class Trace {
  enum Note: Equatable {
    case state(GestureState)
    case event(Phase, microseconds: Int64)
  }

  private(set) var notes: [(gesture: Int, note: Note)] = []
  private(set) var gestures: [AnyGesture] = []
  var origin = Instant.zero

  func add(_ recognizer: some Recognizer) {
    let index = gestures.count
    let gesture = Gesture("g\(index)", recognizer)
    gesture.states.sink { [unowned self] in notes.append((index, .state($0))) }
    gesture.events.sink { [unowned self] in
      notes.append((index, .event($0.phase, microseconds: $0.time.microseconds - origin.microseconds)))
    }
    gestures.append(gesture)
  }

  func notes(of gesture: Int) -> [Note] { notes.filter { $0.gesture == gesture }.map(\.note) }

  func phases(of gesture: Int) -> [Phase] {
    notes(of: gesture).compactMap { if case .event(let phase, _) = $0 { phase } else { nil } }
  }

  var text: [String] { notes.map { "\($0)" } }
}

/// Relations among gestures by index.
struct Graph {
  /// Each pair is a waiter and its blocker.
  var waits: [[Int]] = []
  /// Each pair is a gesture and one that it takes over.
  var takeovers: [[Int]] = []

  static let pairs = [[0, 1], [1, 0], [0, 2], [2, 0], [1, 2], [2, 1]]
  /// Every set of directed edges among three gestures.
  static let edgeSets = (0..<64).map { bits in pairs.indices.filter { bits >> $0 & 1 == 1 }.map { pairs[$0] }
  }
  static let acyclicSets = edgeSets.filter { edges in
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].contains { rank in
      edges.allSatisfy { rank[$0[0]] < rank[$0[1]] }
    }
  }
  static let all = acyclicSets.flatMap { waits in edgeSets.map { Graph(waits: waits, takeovers: $0) } }

  func arbiter(for trace: Trace, isSpelledBackwards: Bool = false) throws -> Arbiter {
    let g = trace.gestures
    let relations = waits.map {
      isSpelledBackwards ? Relation(g[$0[1]], .goesBefore, g[$0[0]]) : Relation(g[$0[0]], .waitsFor, g[$0[1]])
    }
    return try Arbiter(
      on: surface, gestures: g,
      relations: relations + takeovers.map { Relation(g[$0[0]], .takesOver, g[$0[1]]) })
  }
}

/// One finger for so many frames, 10 ms apart, and then a lift.
func touch(frames: Int, from start: Double = 0) -> [Frame] {
  (0...frames).map {
    Frame(at: ms(start + 10 * Double($0)), contacts: $0 < frames ? [Contact(id: 1, x: 50, y: 40)] : [])
  }
}

extension Arbiter {
  /// Plays frames, and lets every deadline pass.
  func play(_ frames: [Frame]) {
    for frame in frames { receive(frame) }
    while let deadline { advance(to: deadline) }
  }
}
