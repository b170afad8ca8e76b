import Engine
import Gestures
import Glibc
import LinuxIO
import Multitouch

/// One touchpad or touchscreen, and the way it is read. Whatever goes wrong, it ends up not grabbed.
final class TouchDevice {
  /// Time for the desktop to open a new clone. Older libinput aborts if a touch straddles that moment.
  private static let settleTime = Duration.milliseconds(500)
  /// How long udev may take to announce a clone, on a machine that is still booting.
  private static let udevPatience = Duration.seconds(20)
  /// The least time between attempts on a device that another program held.
  private static let retryPause = Duration.seconds(5)

  private enum Plan: Equatable {
    case leave(String)
    case read(DeviceTraits.Source)
  }

  /// The steps from a new clone to a grab.
  private enum Stage { case unannounced, settling, awaitingIdle, grabbed }

  let record: UdevRecord
  private(set) var engineDevice: Device?
  private let node: EventNode
  private let member: Libinput.Member
  private unowned let manager: DeviceManager
  private var traits: DeviceTraits
  /// The plan in force, and one that waits for the fingers to lift.
  private var plan: Plan?
  private var isReplanDue = false
  private var clone: VirtualDevice?
  private var stage = Stage.unannounced
  private var watch: EventLoop.Watch?
  private var timer: EventLoop.Timer?
  private var failure: (cause: String, topic: String, retry: Instant?)?
  private var wasIdle = true

  init?(
    _ record: UdevRecord, kind: Surface.Kind, _ node: EventNode, _ member: Libinput.Member,
    manager: DeviceManager
  ) {
    guard
      let geometry = Geometry(
        node.description, kind: kind, size: member.size, calibration: member.calibration)
    else { return nil }
    (self.record, self.node, self.member, self.manager) = (record, node, member, manager)
    traits = DeviceTraits(
      name: record.name, layout: TouchLayout(node.description, kind: kind), geometry: geometry,
      source: .libinput)
    traits.isBuiltIn = record.isBuiltIn
    member.surface = geometry.surface
    member.handler = { [unowned self] in observe($0) }
    timer = manager.loop.timer { [unowned self] in timerFired() }
  }

  var summary: String { traits.summary }

  /// Moves to the plan that the settings and conditions call for, though not in the middle of a touch.
  func reconcile() {
    let next = nextPlan
    isReplanDue = next != plan && engineDevice?.isAtRest == false && !manager.isPaused
    guard next != plan, !isReplanDue else { return }
    leave()
    plan = next
    switch next {
    case .leave(let reason):
      if manager.isPaused { manager.board[record.sysname] = nil } else { post("left alone: \(reason)") }
    case .read(.libinput):
      begin(.libinput)
      guard let failure else { return post("reading through libinput") }
      post(
        "reading through libinput, which cannot hide gestures: \(failure.cause)", .warning,
        topic: failure.topic)
    case .read(.watched):
      begin(.watched)
      post("watching: \(summary)")
      startReading()
      resynchronize()
    case .read(.grabbed):
      do { clone = try Clone.make(of: record, node.description, kind: traits.surface.kind) } catch {
        return fallBack("\(error); run gestured doctor", topic: "uinput")
      }
      timer?.start(after: Self.udevPatience)
    }
  }

  /// Gives the device back to the desktop, with nothing down on the clone.
  func leave() {
    if let engineDevice {
      manager.engine.remove(engineDevice)
      engineDevice.drainOutput { try? clone?.write($0) }
    }
    if stage == .grabbed { node.ungrab() }
    (engineDevice, watch, clone, stage, plan) = (nil, nil, nil, .unannounced, nil)
    timer?.due = nil
  }

  func interrupt() {
    engineDevice?.interrupt()
    if watch != nil, engineDevice != nil { resynchronize() }
  }

  func forgetFailure() { failure = nil }

  func cloneAppeared(_ cloneRecord: UdevRecord) {
    guard stage == .unannounced, cloneRecord.syspath.parentPath.fileName == clone?.sysname else { return }
    if let defect = Clone.defect(of: cloneRecord, original: record) {
      return fallBack("a clone would lose \(defect); install 71-gestured-clone.rules", topic: "devices")
    }
    stage = .settling
    timer?.start(after: Self.settleTime)
  }

  /// Sends the engine's output to the clone, and then does what must not delay it.
  func flush() {
    guard let device = engineDevice else { return }
    var trouble: SystemError?
    device.drainOutput { events in
      do throws(SystemError) { try clone?.write(events) } catch { trouble = error }
    }
    if let trouble { return fallBack("\(trouble)", topic: "uinput") }
    if device.isIdle != wasIdle {
      wasIdle.toggle()
      manager.onTouchBoundary(traits, !wasIdle)
    }
    if isReplanDue, device.isAtRest { reconcile() }
  }

  private var nextPlan: Plan {
    let engine = manager.engine
    if manager.isPaused { return .leave("paused") }
    if traits.isBuiltIn, traits.surface.kind == .touchpad {
      if engine.conditions.isLidClosed { return .leave("the lid is closed") }
      if manager.isTabletMode { return .leave("the machine is in tablet mode") }
    }
    let isSuppressing = engine.settings.profile(for: record.name, kind: traits.surface.kind).suppress
    if !isSuppressing { failure = nil }
    if isSuppressing, let cause = node.description.obstacleToGrabbing { failure = (cause, "hardware", nil) }
    var planned = traits
    planned.source =
      !isSuppressing || failure != nil ? .libinput : engine.conditions.isRehearsal ? .watched : .grabbed
    return engine.obstacle(toUsing: planned).map(Plan.leave) ?? .read(planned.source)
  }

  private func post(_ text: String, _ priority: Log.Priority = .info, topic: String = "devices") {
    manager.board[record.sysname] = .init(topic: topic, text: "\(record.label): \(text)", priority: priority)
  }

  private func begin(_ source: DeviceTraits.Source) {
    traits.source = source
    (engineDevice, wasIdle) = (manager.engine.add(traits), true)
  }

  private func fallBack(_ cause: String, topic: String, retry: Instant? = nil) {
    failure = (cause, topic, retry)
    leave()
    reconcile()
  }

  private func timerFired() {
    guard stage == .settling else {
      return fallBack("udev did not announce its clone; is systemd-udevd running?", topic: "devices")
    }
    stage = .awaitingIdle
    startReading()
    grabIfIdle()
  }

  private func startReading() {
    watch = manager.loop.watch(node.file.number, owner: node) { [unowned self] in readEvents() }
  }

  /// A grab in the middle of a touch would leave the desktop with a finger that never lifts.
  private func grabIfIdle() {
    do {
      guard try node.snapshot().isIdle else { return }
      try node.rewindSlot()
      try node.grab()
      stage = .grabbed
      let state = try node.snapshot()
      guard state.isIdle else {
        stage = .awaitingIdle
        return node.ungrab()
      }
      begin(.grabbed)
      state.events.withUnsafeBufferPointer { _ = engineDevice?.receive($0) }
      post("grabbed")
    } catch { handle(error) }
  }

  private func readEvents() {
    guard let device = engineDevice else { return withExtendedLifetime(self) { grabIfIdle() } }
    withExtendedLifetime(self) {
      do throws(SystemError) {
        guard let events = try relayMotion(of: device) else { return }
        if !device.receive(events) { resynchronize() }
      } catch { handle(error) }
      manager.flush()
    }
  }

  /// Stays with a finger that only moves, until the loop has other work. Returns the first events that need
  /// the engine, if there are any.
  private func relayMotion(of device: Device) throws(SystemError) -> UnsafeBufferPointer<InputEvent>? {
    guard let clone else { return try node.read() }
    let (shortcut, loop, descriptor) = (device.shortcut, manager.loop, node.file.number)
    repeat {
      let events = try node.read()
      guard shortcut.take(events) else { return events }
      do { try clone.write(events) } catch {
        fallBack("\(error)", topic: "uinput")
        return nil
      }
      if shortcut.isFull { device.emptyShortcut() }
    } while loop.waitUntilAloneReady(descriptor)
    return nil
  }

  private func resynchronize() {
    do { try node.snapshot().events.withUnsafeBufferPointer { _ = engineDevice?.receive($0) } } catch {
      handle(error)
    }
  }

  private func handle(_ error: SystemError) {
    switch error.code {
    case ENODEV: manager.remove(record)
    case EBUSY:
      fallBack(
        "another program holds it, and gets every touch until it lets go", topic: "rivals",
        retry: .now + Self.retryPause)
    default: fallBack("\(error)", topic: "devices")
    }
  }

  private func observe(_ event: Libinput.Event) {
    // Events reach libinput again, so the other program has let go.
    if let retry = failure?.retry, Instant.now >= retry {
      failure = nil
      reconcile()
    }
    guard let device = engineDevice else { return manager.onTouchBoundary(traits, false) }
    guard device.traits.source == .libinput, case .frame(let frame) = event else { return }
    device.receive(frame)
    manager.flush()
  }
}
