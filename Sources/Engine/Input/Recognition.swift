import Gestures

/// Turns one device's frames into requests for actions, and says what the desktop may have of the touch.
final class Recognition {
  let contenders: Contenders
  let rotation: ScreenRotation
  /// One for each entry of `contenders`.
  let triggers: [Trigger]
  /// The head of the responder chain: the device's own responder.
  let responder: Responder<Request>
  /// Whether a gesture has taken the touch from the desktop since the last `restart`.
  private(set) var isClaimed = false
  /// Whether that gesture was made by the fingers that are down now, and not by a tap before them.
  var isClaimCurrent: Bool { lastEvent >= lastLanding }
  private(set) var fingerCount = 0

  private let panel: Surface
  private var turned = Frame(at: .zero)
  private var previousCount = 0
  private var lastEvent = Instant.zero
  private var lastLanding = Instant.zero

  init(
    _ device: DeviceTraits, _ settings: Settings, rotation: ScreenRotation, next: Responder<Request>,
    report: @escaping (Report) -> Void
  ) {
    (panel, self.rotation) = (device.surface, rotation)
    let table = settings.table(for: device.name, kind: panel.kind)
    let profile = table?.profile ?? settings.defaults
    let surface = rotation.turn(panel)
    let bindings = profile.bindings.filter { $0.isEnabled && device.canMake($0) }
    contenders = Contenders(
      bindings, on: surface, locating: device.locatedFingers, thresholds: profile.thresholds)
    triggers = bindings.map { Trigger($0, device: device.name, on: surface) }

    // Events set off with the default action, and the device's responder puts its own in their place.
    let defaults = zip(bindings, triggers).map { binding, trigger in
      let inherited = settings.defaults.bindings.first { $0.name == binding.name } ?? binding
      return inherited.action == binding.action
        ? trigger : Trigger(inherited, device: device.name, on: surface)
    }
    responder = Responder(table.map { "device table \"\($0.name)\"" } ?? "device", next: next) {
      [triggers] request in
      guard let index = defaults.firstIndex(where: { $0 === request.trigger }),
        triggers[index] !== request.trigger
      else { return .passed }
      var own = request
      own.trigger = triggers[index]
      return .transformed(own)
    }
    let requests = Publisher.merge(
      zip(contenders.entries, defaults).map { Request.stream($0.events, for: $1) })
    requests.sink { [unowned self] request in
      lastEvent = request.time
      report(.gesture(request))
      responder.send(request)
    }
    contenders.desktop.states.sink { [unowned self] in
      if $0 == .failed || $0 == .cancelled { isClaimed = true }
    }
    for entry in contenders.entries { reportNearMisses(of: entry, on: device.name, to: report) }
  }

  var deadline: Instant? { contenders.arbiter?.deadline }

  var ignoresMotion: Bool { contenders.arbiter?.ignoresMotion ?? true }

  /// Whether the desktop is waiting for a gesture to fail.
  var isHolding: Bool {
    contenders.desktop.state == .waiting || contenders.lateDesktops.contains { $0.state == .waiting }
  }

  var hasActiveGesture: Bool {
    contenders.entries.contains { $0.gesture.state == .active || $0.late?.state == .active }
  }

  func receive(_ frame: Frame) {
    (previousCount, fingerCount) = (fingerCount, frame.fingerCount)
    if previousCount == 0, fingerCount > 0 { lastLanding = frame.time }
    guard rotation != .none else { return contenders.arbiter?.receive(frame) ?? () }
    turned.contacts.removeAll(keepingCapacity: true)
    for var contact in frame.contacts {
      contact.position = rotation.turn(contact.position, on: panel)
      turned.contacts.append(contact)
    }
    (turned.time, turned.unlocatedFingers, turned.isButtonDown) = (
      frame.time, frame.unlocatedFingers, frame.isButtonDown
    )
    contenders.arbiter?.receive(turned)
  }

  func advance(to time: Instant) {
    previousCount = fingerCount
    contenders.arbiter?.advance(to: time)
  }

  /// Ends whatever is going on. Fingers in the next frame count as new.
  func restart() {
    (previousCount, fingerCount) = (0, 0)
    contenders.arbiter?.interrupt()
    isClaimed = false
  }

  /// A failure is worth a word only if the right number of fingers was there, and only once for each touch.
  private func reportNearMisses(
    of entry: Contenders.Entry, on device: String, to report: @escaping (Report) -> Void
  ) {
    let (name, fingers) = (entry.binding.name, entry.binding.fingers)
    var isSettled = false
    entry.gesture.states.sink { if $0 == .possible { isSettled = false } }
    for gesture in entry.gestures {
      let isLate = gesture === entry.late
      gesture.failures.sink { [unowned self] reason in
        guard !isSettled, max(fingerCount, previousCount) >= fingers, reason != .awayFromEdge,
          !(isLate && reason.isLoss)
        else { return }
        isSettled = true
        report(.miss(name: name, device: device, fingers: fingers, reason: reason))
      }
    }
  }
}
