import Lights
import Linux
import Wire

/// Holds every control that the agent can set: the desktop's brightness, the monitors and the volume. This
/// class offers the controls to the service, and routes each request to the control that the request names.
final class Controls {
  var send: (AgentLine) -> Void = { _ in }
  private(set) var offer = AgentCapabilities()
  private let desktops: [any Desktop]
  private let scheduler: any Scheduler
  private let monitors: Monitors
  private let volume: Volume
  private var needs = RequiredControls()
  /// One runner for each control, keyed by the control's name, so that a slow control does not delay the
  /// others.
  private var errands: [String?: Errands] = [:]

  init(
    of desktops: [any Desktop], _ peripherals: any Peripherals, _ scheduler: any Scheduler,
    _ warnings: Warnings
  )
    throws(SystemError)
  {
    self.desktops = desktops
    self.scheduler = scheduler
    monitors = try Monitors(peripherals, scheduler, warnings)
    volume = try Volume(peripherals, scheduler)
    monitors.onChange = { [unowned self] in updateOffer() }
    volume.onChange = { [unowned self] in updateOffer() }
    for desktop in desktops {
      desktop.start { [unowned self] in
        meet(needs)
        updateOffer()
      }
    }
  }

  /// The desktop that owns the brightness.
  var owner: (any Desktop)? { desktops.first { $0.offer.brightness != nil || !$0.offer.controls.isEmpty } }

  func meet(_ needs: RequiredControls) {
    self.needs = needs
    monitors.meet(need: needs.monitors && !doesDesktopMoveMonitors)
    volume.meet(need: needs.volume)
  }

  /// Carries out a request. If `showing` is true, the desktop also shows its own indicator.
  func run(_ request: LevelRequest, showing: Bool) {
    guard let errands = try? errands[request.control] ?? Errands(scheduler) else {
      return send(.answer(id: request.id, .refused))
    }
    self.errands[request.control] = errands
    errands.send = { [unowned self] in send($0) }
    errands.run(request, on: control(for: request), showing: showing)
  }

  /// Abandons every request in progress without answering the service.
  func cancel() { for each in errands.values { each.cancel() } }

  private var doesDesktopMoveMonitors: Bool {
    owner.map { $0.offer.brightness == .monitor || !$0.offer.controls.isEmpty } == true
  }

  private func control(for request: LevelRequest) -> (any Control)? {
    guard let name = request.control else {
      return request.light == Light.Kind.backlight.rawValue ? owner?.brightness : nil
    }
    if name == AgentCapabilities.Control.volume { return volume }
    return owner?.control(named: name) ?? monitors.all.first { $0.name == name }
  }

  private func updateOffer() {
    let screens = doesDesktopMoveMonitors ? owner?.offer.controls ?? [] : monitors.all.compactMap(\.offer)
    let next = AgentCapabilities(
      owner?.offer.brightness, levels: owner?.offer.levels, notice: desktops.compactMap(\.offer.notice).first,
      controls: [volume.offer].compactMap { $0 } + screens)
    guard next != offer else { return }
    offer = next
    send(.offer(next))
  }
}
