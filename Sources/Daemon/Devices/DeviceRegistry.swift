import Config
import Engine
import Gestures
import Glibc
import Linux
import Wire

/// Keeps track of the touch devices and switches as they are added and removed, and passes each event to its
/// device.
struct DeviceRegistry {
  /// Whether handling an event may have changed the state of the lid or tablet-mode switch.
  enum Outcome { case handled, switchesMoved }

  /// The most touch devices that are opened, which is more than any machine has. The limit also ends a loop
  /// with another program that clones gestured's clones.
  static let deviceLimit = 16

  /// Whether all devices are to be released at once and kept released.
  var isPaused = false
  private(set) var switches = Switches()
  /// The error from the first touch device that could not be opened for lack of permission.
  private(set) var denial: SystemError?
  private var open: [TouchDevice] = []
  private var opening: [UdevRecord] = []
  private var skipped: [UdevRecord] = []
  private var hasListed = false

  var hasOpenDevices: Bool { !open.isEmpty }

  var names: [String] { open.map(\.traits.name) }

  var deadline: Instant? { isPaused ? nil : open.indices.reduce(nil) { earliest($0, open[$1].deadline) } }

  /// The udev records of every touchpad and touchscreen, in use or not, or nil until the devices have been
  /// listed.
  var hardware: [UdevRecord]? { hasListed ? records : nil }

  private var records: [UdevRecord] { open.map(\.record) + opening + skipped }

  func hierarchy(_ turn: Turn) -> [String] {
    let topics = [Status.personalTopic, Status.pauseTopic]
    var lines = turn.status.entries.filter { topics.contains($0.topic) }.map(\.text)
    for device in open {
      let tree = device.engineDevice.flatMap { turn.engine[$0] }?.hierarchy ?? []
      lines.append(turn.status[device.record.syspath]?.text ?? device.record.label)
      lines += ([device.traits.summary] + tree).map { "  \($0)" }
    }
    return lines + skipped.sorted { $0.sysname < $1.sysname }.compactMap { turn.status[$0.syspath]?.text }
  }

  /// Opens and closes devices to match udev's list and the config's `ignore` setting.
  mutating func list(_ listed: [UdevRecord], _ turn: inout Turn) {
    for id in records.map(\.syspath) + switches.ids where !listed.contains(where: { $0.syspath == id }) {
      _ = remove(id, &turn)
    }
    for record in open.map(\.record) where turn.engine.settings.ignores(record.name) {
      close(record.syspath, &turn)
    }
    // Switches are added first, so that a touchpad under a closed lid is never grabbed.
    for record in listed { addSwitch(record, &turn) }
    for record in listed { addTouchDevice(record, &turn) }
    hasListed = true
  }

  mutating func add(_ record: UdevRecord, _ turn: inout Turn) {
    addSwitch(record, &turn)
    addTouchDevice(record, &turn)
  }

  mutating func handle(_ event: DeviceEvent, of id: DeviceID, _ turn: inout Turn) -> Outcome {
    let index = open.indices.first { open[$0].record.syspath == id }
    switch (event, index) {
    case (.input(let events, let lastWrite), let index?):
      if let device = open[index].engineDevice { turn.engine.noteWrite(to: device, at: lastWrite) }
      open[index].receive(events, &turn)
    case (.snapshot(let events), let index?): open[index].receive(events[...], &turn)
    case (.libinput(.lid(let isClosed)), _):
      switches.set(id, isLidClosed: isClosed)
      return .switchesMoved
    case (.libinput(.tabletMode(let isOn)), _):
      switches.set(id, isTabletMode: isOn)
      return .switchesMoved
    case (.libinput(let event), let index?): if !isPaused { open[index].observe(event, &turn) }
    case (.switchOpenFailed, _): _ = switches.remove(id)
    case (.vanished, _): return remove(id, &turn)
    case (.nodeFailed(let error), _) where error.code == ENODEV: return remove(id, &turn)
    case (.nodeFailed(let error), let index?): open[index].fail(.node(error), &turn)
    case (.cloneFailed(let error), let index?): open[index].fail(.clone(error), &turn)
    case (.cloneAnnounced(let defect), let index?): open[index].cloneAnnounced(defect: defect, &turn)
    case (.pairingChanged, let index?):
      open[index].outdateClone()
      reconcile(&turn)
    case (.grabbed(let snapshot), let index?): open[index].grabbed(snapshot, &turn)
    case (.grabDeferred(let snapshot), let index?): open[index].grabDeferred(snapshot, &turn)
    case (.opened(let traits), _):
      guard let record = finishOpening(id) else { break }
      open.append(TouchDevice(record, traits))
      reconcile(&turn)
    case (.unusable(let reason), _): if let record = finishOpening(id) { skip(record, reason, .info, &turn) }
    case (.openFailed(let error), _): if let record = finishOpening(id) { skip(record, for: error, &turn) }
    case (_, nil): break
    }
    return .handled
  }

  mutating func reconcile(_ turn: inout Turn) {
    for index in open.indices {
      if isPaused {
        open[index].release(&turn)
        turn.status[open[index].record.syspath] = nil
      } else {
        open[index].reconcile(&turn)
      }
    }
    noteAbsence(&turn)
  }

  mutating func fireDeadlines(_ turn: inout Turn) {
    for index in open.indices where !isPaused { open[index].fireDeadline(&turn) }
  }

  mutating func flush(_ turn: inout Turn) {
    for index in open.indices { open[index].flush(&turn) }
  }

  func interrupt(_ turn: inout Turn) { for device in open { device.interrupt(&turn) } }

  mutating func cutRecordings() { for index in open.indices { open[index].recorder.cut() } }

  /// Makes the next `reconcile` try again to grab every device whose grab has failed.
  mutating func retryFailedGrabs() { for index in open.indices { open[index].retryNow() } }

  private mutating func addSwitch(_ record: UdevRecord, _ turn: inout Turn) {
    if switches.add(record) { turn.effects.append(.device(record.syspath, .openSwitch(record))) }
  }

  private mutating func addTouchDevice(_ record: UdevRecord, _ turn: inout Turn) {
    guard record.isTouchHardware,
      !(open.map(\.record) + opening).contains(where: { $0.syspath == record.syspath })
    else { return }
    skipped.removeAll { $0.syspath == record.syspath }
    if turn.engine.settings.ignores(record.name) {
      skip(record, "the config ignores it", .info, &turn)
    } else if record.properties["ID_SEAT"] ?? Seat.name != Seat.name {
      skip(record, "it belongs to another seat", .info, &turn)
    } else if open.count + opening.count >= Self.deviceLimit {
      skip(record, "the limit of \(Self.deviceLimit) devices is reached", .warning, &turn)
    } else {
      opening.append(record)
      turn.effects.append(.device(record.syspath, .open(record)))
    }
    noteAbsence(&turn)
  }

  /// Removes a device from those being opened and returns its record, or nil if the device was unplugged
  /// meanwhile.
  private mutating func finishOpening(_ id: DeviceID) -> UdevRecord? {
    opening.firstIndex { $0.syspath == id }.map { opening.remove(at: $0) }
  }

  private mutating func skip(_ record: UdevRecord, for error: SystemError, _ turn: inout Turn) {
    if !error.isPermission {
      skip(record, "\(error)", .warning, &turn)
    } else if record.has("ID_INPUT_KEYBOARD") {
      skip(record, "it is also a keyboard, which only root may read", .info, &turn)
    } else {
      denial = denial ?? error
      skip(record, "\(error); run gestured doctor", .warning, &turn)
    }
  }

  private mutating func skip(
    _ record: UdevRecord, _ reason: String, _ priority: Status.Priority, _ turn: inout Turn
  ) {
    skipped.append(record)
    turn.status[record.syspath] = Status(topic: "devices", "\(record.label): left alone: \(reason)", priority)
  }

  private mutating func remove(_ id: DeviceID, _ turn: inout Turn) -> Outcome {
    let record = (open.map(\.record) + skipped).first { $0.syspath == id }
    let wasSwitch = switches.remove(id)
    if wasSwitch { turn.effects.append(.device(id, .closeSwitch)) }
    let wasFull = open.count + opening.count >= Self.deviceLimit
    close(id, &turn)
    opening.removeAll { $0.syspath == id }
    skipped.removeAll { $0.syspath == id }
    // A device that was skipped because of `deviceLimit` can now be opened.
    if wasFull, open.count + opening.count < Self.deviceLimit { turn.effects.append(.listDevices) }
    turn.status[id] = nil
    if let record { turn.status.announce(Status(topic: "devices", "\(record.label): removed")) }
    return wasSwitch ? .switchesMoved : .handled
  }

  private mutating func close(_ id: DeviceID, _ turn: inout Turn) {
    guard let index = open.firstIndex(where: { $0.record.syspath == id }) else { return }
    open[index].release(&turn)
    open.remove(at: index)
    turn.effects.append(.device(id, .close))
  }

  private func noteAbsence(_ turn: inout Turn) {
    turn.status["no devices"] =
      hasListed && records.isEmpty
      ? Status(topic: "devices", "no touchpad or touchscreen found; waiting for one") : nil
  }
}
