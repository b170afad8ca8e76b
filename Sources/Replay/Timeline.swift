import Engine
import Gestures
import Lights
import Multitouch

/// Collects the contacts, gesture states and light levels of a replay, so that they can be drawn as a
/// picture.
package final class Timeline {
  /// The paths of the contacts in one stream of events.
  struct Tracks {
    private var decoder: Decoder
    private let reader: FrameReader
    private var frame = Frame(at: .zero)
    private(set) var paths: [Int: [(time: Instant, position: Vector)]] = [:]

    init(_ traits: DeviceTraits) {
      decoder = Decoder(traits.layout)
      reader = FrameReader(traits.layout, traits.geometry)
    }

    mutating func add(_ event: InputEvent) {
      guard decoder.consume(event) == .frame else { return }
      reader.read(decoder.state, into: &frame)
      for contact in frame.contacts { paths[contact.id, default: []].append((event.time, contact.position)) }
    }
  }

  /// The length of replay that is drawn. More than a minute would be unreadable, and would let memory grow.
  package static let longest = Duration.seconds(60)
  /// The most events that are drawn, which bounds a recording whose timestamps stand still. That is about a
  /// minute of five fingers at 1,000 Hz.
  private static let eventLimit = 1_000_000

  let title: String
  let surface: Surface
  private(set) var fingers: Tracks
  private(set) var desktop: Tracks
  private(set) var lanes: [(name: String, states: [(time: Instant, state: GestureState)])] = []
  private(set) var results: [AttemptResult] = []
  /// The light's level over time, as a share of its maximum.
  private(set) var levels: [(time: Instant, share: Double)] = []
  private(set) var start: Instant?
  private(set) var end = Instant.zero
  private var eventCount = 0
  /// Whether the recording was longer than the part that is drawn.
  package private(set) var isCutShort = false

  /// Starts to collect from `replay`. Fails if the replay does not use its device.
  package init?(of replay: Replay) {
    guard let device = replay.device else { return nil }
    title = device.traits.name
    surface = device.traits.surface
    fingers = Tracks(device.traits)
    desktop = Tracks(device.traits)
    for (index, gesture) in device.gestures.enumerated() {
      lanes.append((gesture.name, []))
      gesture.states.sink { [weak self, unowned replay] state in
        guard let self, include(replay.now) else { return }
        lanes[index].states.append((replay.now, state))
        if state == .ended { results.append(AttemptResult(lane: index, time: replay.now, reason: nil)) }
      }
      gesture.failures.sink { [weak self, unowned replay] reason in
        guard let self, include(replay.now) else { return }
        results.append(AttemptResult(lane: index, time: replay.now, reason: reason))
      }
    }
    replay.engine.reports.sink { [weak self, unowned replay] report in
      guard let self, case .level(let light, let level, _, let membership, _) = report,
        membership?.isFollower != true, include(replay.now)
      else { return }
      levels.append((replay.now, Double(level) / Double(light.maximum)))
    }
  }

  package func add(recorded event: InputEvent) { if include(event.time) { fingers.add(event) } }

  package func add(forwarded event: InputEvent) { if include(event.time) { desktop.add(event) } }

  /// Extends the timeline to `time`. Returns false if the timeline is full, so that the event must be left
  /// out.
  private func include(_ time: Instant) -> Bool {
    start = start ?? time
    eventCount += 1
    guard let start, time <= start + Self.longest, eventCount <= Self.eventLimit else {
      isCutShort = true
      return false
    }
    end = max(end, time)
    return true
  }
}
