import Lights
import Linux
import Wire

/// Holds every control that the agent can set: the desktop's brightness, the monitors and the volume. This
/// class offers the controls to the service, and routes each request to the control that the request names.
final class Controls {
  var send: (AgentLine) -> Void = { _ in }
  private(set) var capabilities = AgentCapabilities()
  private let desktops: [any DesktopBrightness]
  private let scheduler: any Scheduler
  private let monitors: Monitors
  private let volume: Volume
  private var needs = RequiredControls()
  /// One runner for each control, keyed by the control's name, so that a slow control does not delay the
  /// others.
  private var runners: [String?: LevelRequestRunner] = [:]

  init(
    of desktops: [any DesktopBrightness], _ hardware: any HardwareAccess, _ scheduler: any Scheduler,
    _ warnings: Warnings
  )
    throws(SystemError)
  {
    self.desktops = desktops
    self.scheduler = scheduler
    monitors = try Monitors(hardware, scheduler, warnings)
    volume = try Volume(hardware, scheduler)
    monitors.onChange = { [unowned self] in updateOffer() }
    volume.onChange = { [unowned self] in updateOffer() }
    for desktop in desktops {
      desktop.start { [unowned self] in
        require(needs)
        updateOffer()
      }
    }
  }

  /// The desktop that owns the brightness.
  var owner: (any DesktopBrightness)? {
    desktops.first { $0.capabilities.brightness != nil || !$0.capabilities.controls.isEmpty }
  }

  func require(_ needs: RequiredControls) {
    self.needs = needs
    monitors.setNeeded(needs.monitors && !doesDesktopMoveMonitors)
    volume.setNeeded(needs.volume)
  }

  /// Carries out a request. If `showing` is true, the desktop also shows its own indicator.
  func run(_ request: LevelRequest, showing: Bool) {
    guard let runner = try? runners[request.control] ?? LevelRequestRunner(scheduler) else {
      return send(.answer(id: request.id, .refused))
    }
    runners[request.control] = runner
    runner.send = { [unowned self] in send($0) }
    runner.run(request, on: control(for: request), showing: showing)
  }

  /// Abandons every request in progress without answering the service.
  func cancel() { for runner in runners.values { runner.cancel() } }

  private var doesDesktopMoveMonitors: Bool {
    owner.map { $0.capabilities.brightness == .monitor || !$0.capabilities.controls.isEmpty } == true
  }

  private func control(for request: LevelRequest) -> (any Control)? {
    guard let name = request.control else {
      return request.light == Light.Kind.backlight.rawValue ? owner?.brightness : nil
    }
    if name == AgentCapabilities.Control.volume { return volume }
    return owner?.control(named: name) ?? monitors.all.first { $0.name == name }
  }

  private func updateOffer() {
    let screens =
      doesDesktopMoveMonitors ? owner?.capabilities.controls ?? [] : monitors.all.compactMap(\.offeredControl)
    let next = AgentCapabilities(
      owner?.capabilities.brightness, levels: owner?.capabilities.levels,
      notice: desktops.compactMap(\.capabilities.notice).first,
      controls: [volume.offeredControl].compactMap { $0 } + screens)
    guard next != capabilities else { return }
    capabilities = next
    send(.offer(next))
  }
}
