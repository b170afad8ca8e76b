import Gestures

extension Engine {
  /// The part of the chain that all devices share. A responder passes on what is not its kind of action,
  /// and what it cannot do now.
  func makeResponders() -> Responder<Request> {
    let commands = Responder<Request>("commands") { [unowned self] in runCommand($0) }
    let keys = Responder<Request>("keys", next: commands) { [unowned self] in pressKeys($0) }
    let lights = Responder<Request>("lights", next: keys) { [unowned self] in moveLight($0) }
    lights.unhandled.filter { $0.isFirst }.sink { [unowned self] in
      report(.unhandled($0, reason: obstacle(to: $0.trigger.binding) ?? "the light's level cannot be read"))
    }
    return lights
  }

  private func moveLight(_ request: Request) -> Responder<Request>.Response {
    let trigger = request.trigger
    guard let settings = trigger.binding.action.light else { return .passed }
    let isToggle = trigger.binding.action.kind == .toggle
    guard trigger.binding.shape.isContinuous, !isToggle else {
      guard trigger.firings(for: request) != 0 else { return .consumed }
      guard let lamp = lamp(for: settings) else { return .passed }
      if isToggle {
        lamp.toggle(trigger.binding.action, settings, at: now)
      } else {
        lamp.startDimming(settings)
        lamp.dim(at: now) { $0.step(by: trigger.step) }
        lamp.finish(at: now)
      }
      return .consumed
    }
    if request.phase == .began {
      trigger.lamp = lamp(for: settings)
      trigger.lamp?.startDimming(settings)
    }
    guard let lamp = trigger.lamp else { return .passed }
    lamp.dim(at: now) { $0.follow(trigger.movement(of: request), of: trigger.travel) }
    if request.phase == .ended || request.phase == .cancelled { lamp.finish(at: now) }
    return .consumed
  }

  private func pressKeys(_ request: Request) -> Responder<Request>.Response {
    let trigger = request.trigger
    guard !trigger.binding.action.keys.isEmpty, obstacle(to: trigger.binding) == nil else { return .passed }
    let firings = trigger.firings(for: request)
    // With no keys for the way back, a repeat waits there, and a single press happens either way.
    let hasReverse = !trigger.binding.action.reverseKeys.isEmpty
    guard firings > 0 || hasReverse || trigger.binding.action.repeatDistance == nil else { return .consumed }
    let keys = firings < 0 && hasReverse ? trigger.binding.action.reverseKeys : trigger.binding.action.keys
    for _ in 0..<abs(firings) { report(.keys(request, keys)) }
    return .consumed
  }

  private func runCommand(_ request: Request) -> Responder<Request>.Response {
    guard request.trigger.binding.action.kind == .command, obstacle(to: request.trigger.binding) == nil else {
      return .passed
    }
    if request.trigger.firings(for: request) != 0 { report(.command(request)) }
    return .consumed
  }
}
