import Engine
import LinuxIO
import Multitouch

/// Finds touch devices and switches as they come and go, and keeps the engine's clock running.
final class DeviceManager {
  /// More touch devices than any machine has. It also ends a loop with a program that clones our clones.
  static let deviceLimit = 16

  let engine: Engine
  let loop: EventLoop
  let board: StatusBoard
  /// Called when lights or uinput may have come or gone, or the lid has moved.
  var onSystemChange: () -> Void = {}
  /// Called after the first frame of a touch, with true, and after its last. A device that is left alone
  /// calls it for any use.
  var onTouchBoundary: (DeviceTraits, Bool) -> Void = { _, _ in }
  /// While set, every device is released at once and stays so.
  var isPaused = false { didSet { reconcile() } }
  private(set) var isTabletMode = false
  /// The first touch device that could not be opened for lack of permission.
  private(set) var denial: SystemError?

  private let udev = Udev()
  private let libinput: Libinput
  private var touchDevices: [TouchDevice] = []
  /// The touch devices that are not open, by sysname.
  private var skipped: [String: UdevRecord] = [:]
  private var switches: [String: (member: Libinput.Member, isLidClosed: Bool, isTabletMode: Bool)] = [:]
  private var hasScanned = false
  private var clock: EventLoop.Timer?

  init(_ engine: Engine, on loop: EventLoop, board: StatusBoard) throws(SystemError) {
    (self.engine, self.loop, self.board) = (engine, loop, board)
    libinput = try Libinput(on: loop)
    clock = loop.timer { [unowned self] in
      engine.advance(to: .now)
      flush()
    }
    try udev.monitor(["input", "backlight", "leds", "drm", "misc"], on: loop) { [unowned self] in handle($0) }
  }

  var isEmpty: Bool { touchDevices.isEmpty }

  var hierarchy: [String] {
    touchDevices.flatMap { device in
      [board[device.record.sysname]?.text ?? device.record.label, "  " + device.summary]
        + (device.engineDevice.map(engine.hierarchy) ?? []).map { "  " + $0 }
    } + skipped.keys.sorted().compactMap { board[$0]?.text }
  }

  /// Brings the open devices in line with udev and with the config's `ignore`.
  func scan() {
    let records = udev.eventNodes
    for known in touchDevices.map(\.record) + skipped.values
    where !records.contains(where: { $0.syspath == known.syspath }) { remove(known) }
    close { engine.settings.ignores($0.name) }
    // Switches come first, so that a pad under a closed lid is never grabbed.
    for record in records where record.has("ID_INPUT_SWITCH") { addSwitch(record) }
    libinput.dispatch()
    for record in records { add(record) }
    hasScanned = true
    reconcile()
  }

  func reconcile() {
    for device in touchDevices { device.reconcile() }
    let isBare = hasScanned && touchDevices.isEmpty && skipped.isEmpty
    board["no devices"] =
      isBare ? .init(topic: "devices", text: "no touchpad or touchscreen found; waiting for one") : nil
    flush()
  }

  /// Cancels every gesture, because events are about to be missed, or have been.
  func interruptGestures() {
    for device in touchDevices { device.interrupt() }
    flush()
  }

  /// Sends what the engine has for the clones, and waits for its next deadline.
  func flush() {
    for device in touchDevices { device.flush() }
    clock?.due = engine.deadline
  }

  func remove(_ record: UdevRecord) {
    switches[record.sysname] = nil
    let isKnown =
      skipped.removeValue(forKey: record.sysname) != nil
      || touchDevices.contains { $0.record.syspath == record.syspath }
    close { $0.syspath == record.syspath }
    guard isKnown else { return }
    board[record.sysname] = nil
    board.announce(.init(topic: "devices", text: "\(record.label): removed"))
  }

  private func close(where isUnwanted: (UdevRecord) -> Bool) {
    for device in touchDevices where isUnwanted(device.record) { device.leave() }
    touchDevices = touchDevices.filter { !isUnwanted($0.record) }
  }

  private func handle(_ record: UdevRecord?) {
    guard let record else {
      onSystemChange()
      return scan()
    }
    guard record.properties["SUBSYSTEM"] == "input" else {
      for device in touchDevices where record.sysname == "uinput" { device.forgetFailure() }
      return onSystemChange()
    }
    guard record.isEventNode else { return }
    if record.properties["ACTION"] == "remove" {
      // The node's name may already belong to a newer device.
      guard
        !Files.exists("/sys/class/input/\(record.sysname)")
          || touchDevices.contains(where: { $0.record.syspath == record.syspath })
      else { return }
      let known = touchDevices.map(\.record) + skipped.values
      remove(known.first { $0.syspath == record.syspath } ?? record)
      noteSwitches()
    } else if Clone.original(of: record) != nil {
      for device in touchDevices { device.cloneAppeared(record) }
    } else {
      if record.has("ID_INPUT_SWITCH") { addSwitch(record) }
      add(record)
      libinput.dispatch()
    }
    flush()
  }

  private func add(_ record: UdevRecord) {
    guard let kind = record.kind, Clone.original(of: record) == nil,
      !touchDevices.contains(where: { $0.record.syspath == record.syspath })
    else { return }
    func skip(_ reason: String, _ priority: Log.Priority = .info) {
      skipped[record.sysname] = record
      board[record.sysname] = .init(
        topic: "devices", text: "\(record.label): left alone: \(reason)", priority: priority)
    }
    // News can outlive its device, whose node's name may belong to another by now.
    guard Files.exists(record.syspath) else { return }
    board["no devices"] = nil
    guard !engine.settings.ignores(record.name) else { return skip("the config ignores it") }
    guard record.properties["ID_SEAT"] ?? Seat.name == Seat.name else {
      return skip("it belongs to another seat")
    }
    guard touchDevices.count < Self.deviceLimit else {
      return skip("the limit of \(Self.deviceLimit) devices is reached", .warning)
    }
    do {
      let node = try EventNode(path: record.node)
      guard Files.exists(record.syspath) else { return }
      guard !node.description.has(key: Button.pen) else { return skip("it is a pen") }
      guard let member = libinput.add(record.node),
        let device = TouchDevice(record, kind: kind, node, member, manager: self)
      else {
        return skip("libinput does not use it")
      }
      skipped[record.sysname] = nil
      touchDevices.append(device)
      device.reconcile()
    } catch {
      guard Files.exists(record.syspath) else { return }
      guard error.isPermission else { return skip("\(error)", .warning) }
      guard !record.has("ID_INPUT_KEYBOARD") else {
        return skip("it is also a keyboard, which only root may read")
      }
      denial = denial ?? error
      skip("\(error); run gestured doctor", .warning)
    }
  }

  private func addSwitch(_ record: UdevRecord) {
    let name = record.sysname
    // Bits 0 and 1 are the lid and tablet mode; the rest are headphone jacks and the like.
    let bits =
      Files.line(record.syspath + "/device/capabilities/sw")?.split(separator: " ").last.flatMap {
        UInt64($0, radix: 16)
      } ?? 0
    guard bits & 3 != 0, switches[name] == nil, !record.has("ID_INPUT_KEYBOARD"),
      let member = libinput.add(record.node)
    else { return }
    switches[name] = (member, false, false)
    member.handler = { [unowned self] event in
      if case .lid(let isClosed) = event { switches[name]?.isLidClosed = isClosed }
      if case .tabletMode(let isOn) = event { switches[name]?.isTabletMode = isOn }
      noteSwitches()
    }
  }

  private func noteSwitches() {
    let state = (switches.values.contains { $0.isLidClosed }, switches.values.contains { $0.isTabletMode })
    guard state != (engine.conditions.isLidClosed, isTabletMode) else { return }
    (engine.conditions.isLidClosed, isTabletMode) = state
    onSystemChange()
  }
}
