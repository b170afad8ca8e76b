import Config
import Engine
import Gestures
import Glibc
import Linux
import Wire

/// Keeps track of the touch devices and switches as they are added and removed, and passes each event to its
/// device.
struct DeviceRegistry {
  /// The most touch devices that are opened, which is more than any machine has. The limit also ends a loop
  /// with another program that clones gestured's clones.
  static let deviceLimit = 16

  /// Whether all devices are to be released at once and kept released.
  var isPaused = false
  /// The touchpad that a number pad's driver reads, if such a driver is installed.
  var numberPad: NumberPad?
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

  func hierarchy(_ context: EventContext) -> [String] {
    var lines = context.status.entries.filter { [.personal, .pause].contains($0.topic) }.map(\.text)
    for device in open {
      let tree = device.engineDevice.flatMap { context.engine[$0] }?.hierarchy ?? []
      lines.append(context.status[device.record.syspath]?.text ?? device.record.label)
      lines += ([device.traits.summary] + tree).map { "  \($0)" }
    }
    return lines + skipped.sorted { $0.sysname < $1.sysname }.compactMap { context.status[$0.syspath]?.text }
  }

  /// Opens and closes devices to match udev's list and the config's `ignore` setting.
  mutating func list(_ listed: [UdevRecord], _ context: inout EventContext) {
    for id in records.map(\.syspath) + switches.ids where !listed.contains(where: { $0.syspath == id }) {
      remove(id, &context)
    }
    for record in open.map(\.record) where context.engine.settings.ignores(record.name) {
      close(record.syspath, &context)
    }
    // Switches are added first, so that a touchpad under a closed lid is never grabbed.
    for record in listed { addSwitch(record, &context) }
    for record in listed { addTouchDevice(record, &context) }
    hasListed = true
  }

  mutating func add(_ record: UdevRecord, _ context: inout EventContext) {
    addSwitch(record, &context)
    addTouchDevice(record, &context)
  }

  mutating func handle(_ event: DeviceEvent, of id: DeviceID, _ context: inout EventContext) {
    let index = open.indices.first { open[$0].record.syspath == id }
    switch (event, index) {
    case (.input(let events, let lastWrite), let index?):
      if let device = open[index].engineDevice { context.engine.noteWrite(to: device, at: lastWrite) }
      open[index].receive(events, &context)
    case (.written(let time), let index?):
      if let device = open[index].engineDevice { context.engine.noteWrite(to: device, at: time) }
    case (.snapshot(let events), let index?): open[index].receive(events[...], &context)
    case (.libinput(.lid(let isClosed)), _):
      switches.set(id, isLidClosed: isClosed)
      noteMovedSwitch(&context)
    case (.libinput(.tabletMode(let isOn)), _):
      switches.set(id, isTabletMode: isOn)
      noteMovedSwitch(&context)
    case (.libinput(let event), let index?): if !isPaused { open[index].observe(event, &context) }
    case (.switchOpenFailed, _): _ = switches.remove(id)
    case (.vanished, _): remove(id, &context)
    case (.nodeFailed(let error), _) where error.code == ENODEV: remove(id, &context)
    case (.nodeFailed(let error), let index?): open[index].fail(.node(error), &context)
    case (.cloneFailed(let error), let index?): open[index].fail(.clone(error), &context)
    case (.cloneAnnounced(let defect), let index?): open[index].cloneAnnounced(defect: defect, &context)
    case (.pairingChanged, let index?):
      open[index].outdateClone()
      reconcile(&context)
    case (.grabbed(let snapshot), let index?): open[index].grabbed(snapshot, &context)
    case (.grabDeferred(let snapshot), let index?): open[index].grabDeferred(snapshot, &context)
    case (.opened(let traits), _):
      guard let record = finishOpening(id) else { break }
      open.append(TouchDevice(record, traits))
      reconcile(&context)
    case (.unusable(let reason), _):
      if let record = finishOpening(id) { skip(record, reason, .info, &context) }
    case (.openFailed(let error), _): if let record = finishOpening(id) { skip(record, for: error, &context) }
    case (_, nil): break
    }
  }

  mutating func reconcile(_ context: inout EventContext) {
    for index in open.indices {
      open[index].numberPadDriver =
        open[index].record.syspath == numberPad?.syspath ? numberPad?.driverFile : nil
      if isPaused {
        open[index].release(&context)
        context.status[open[index].record.syspath] = nil
      } else {
        open[index].reconcile(&context)
      }
    }
    noteAbsence(&context)
  }

  mutating func fireDeadlines(_ context: inout EventContext) {
    for index in open.indices where !isPaused { open[index].fireDeadline(&context) }
  }

  mutating func flush(_ context: inout EventContext) {
    for index in open.indices { open[index].flush(&context) }
  }

  func interrupt(_ context: inout EventContext) { for device in open { device.interrupt(&context) } }

  mutating func cutRecordings() { for index in open.indices { open[index].recorder.cut() } }

  /// Makes the next `reconcile` try again to grab every device whose grab has failed.
  mutating func retryFailedGrabs() { for index in open.indices { open[index].retryNow() } }

  private mutating func addSwitch(_ record: UdevRecord, _ context: inout EventContext) {
    if switches.add(record) { context.effects.append(.device(record.syspath, .openSwitch(record))) }
  }

  private mutating func addTouchDevice(_ record: UdevRecord, _ context: inout EventContext) {
    guard record.isTouchHardware,
      !(open.map(\.record) + opening).contains(where: { $0.syspath == record.syspath })
    else { return }
    skipped.removeAll { $0.syspath == record.syspath }
    if context.engine.settings.ignores(record.name) {
      skip(record, "the config ignores it", .info, &context)
    } else if record.properties["ID_SEAT"] ?? Seat.name != Seat.name {
      skip(record, "it belongs to another seat", .info, &context)
    } else if open.count + opening.count >= Self.deviceLimit {
      skip(record, "the limit of \(Self.deviceLimit) devices is reached", .warning, &context)
    } else {
      opening.append(record)
      context.effects.append(.device(record.syspath, .open(record)))
    }
    noteAbsence(&context)
  }

  /// Removes a device from those being opened and returns its record, or nil if the device was unplugged
  /// meanwhile.
  private mutating func finishOpening(_ id: DeviceID) -> UdevRecord? {
    opening.firstIndex { $0.syspath == id }.map { opening.remove(at: $0) }
  }

  private mutating func skip(_ record: UdevRecord, for error: SystemError, _ context: inout EventContext) {
    if !error.isPermission {
      skip(record, "\(error)", .warning, &context)
    } else if record.has("ID_INPUT_KEYBOARD") {
      skip(record, "it is also a keyboard, which only root may read", .info, &context)
    } else {
      denial = denial ?? error
      skip(record, "\(error); run gestured doctor", .warning, &context)
    }
  }

  private mutating func skip(
    _ record: UdevRecord, _ reason: String, _ priority: Status.Priority, _ context: inout EventContext
  ) {
    skipped.append(record)
    context.status[record.syspath] = record.status("left alone: \(reason)", priority)
  }

  private mutating func remove(_ id: DeviceID, _ context: inout EventContext) {
    let record = (open.map(\.record) + skipped).first { $0.syspath == id }
    if switches.remove(id) {
      context.effects.append(.device(id, .closeSwitch))
      noteMovedSwitch(&context)
    }
    let wasFull = open.count + opening.count >= Self.deviceLimit
    close(id, &context)
    opening.removeAll { $0.syspath == id }
    skipped.removeAll { $0.syspath == id }
    // A device that was skipped because of `deviceLimit` can now be opened.
    if wasFull, open.count + opening.count < Self.deviceLimit { context.effects.append(.listDevices) }
    context.status[id] = nil
    if let record { context.status.announce(record.status("removed")) }
  }

  private mutating func close(_ id: DeviceID, _ context: inout EventContext) {
    guard let index = open.firstIndex(where: { $0.record.syspath == id }) else { return }
    open[index].release(&context)
    open.remove(at: index)
    context.effects.append(.device(id, .close))
  }

  /// Has the lights listed again, since a lid changes which of them can be seen.
  private func noteMovedSwitch(_ context: inout EventContext) {
    context.effects.append(.listLights)
    context.needsRefresh = true
  }

  private func noteAbsence(_ context: inout EventContext) {
    context.status["no devices"] =
      hasListed && records.isEmpty
      ? Status(topic: .devices, "no touchpad or touchscreen found; waiting for one") : nil
  }
}

extension UdevRecord {
  /// Returns a status about this device, whose text begins with the device's name.
  func status(
    _ text: String, _ priority: Status.Priority = .info, topic: Status.Topic = .devices,
    isWorking: Bool = false
  ) -> Status {
    Status(topic: topic, "\(label): \(text)", priority, isWorking: isWorking, device: node)
  }
}
