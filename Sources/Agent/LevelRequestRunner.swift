import Gestures
import Linux
import Wire

/// Carries out the service's level requests on one control, and answers each request. The service sends the
/// next request, with its newest level, only after the previous answer, so the answers limit the rate.
final class LevelRequestRunner {
  /// A request that the agent has received and not yet answered.
  private struct PendingRequest {
    let id: Int
    /// The earliest time at which to answer, which enforces the control's minimum interval between levels.
    let earliest: Instant
    var answer: AgentLine.Answer?
  }

  /// How often to tell the service that the desktop is still busy. The service gives up after 500 ms of
  /// silence.
  private static let heartbeat = Duration.milliseconds(150)

  var send: (AgentLine) -> Void = { _ in }
  private let scheduler: any Scheduler
  private var timer: (any Timer)?
  private var current: PendingRequest?
  /// Distinguishes the current request from earlier ones. The request's id cannot do so, because a restarted
  /// service reuses ids.
  private var serial = 0

  init(_ scheduler: any Scheduler) throws(SystemError) {
    self.scheduler = scheduler
    timer = try scheduler.timer { [unowned self] in report() }
  }

  /// Starts a request, and abandons any earlier one. If `showing` is true, the desktop also shows its own
  /// indicator.
  func run(_ request: LevelRequest, on control: (any Control)?, showing: Bool) {
    cancel()
    let now = scheduler.now
    // Once a request has expired, the service has written newer levels itself, and this request would undo
    // them.
    guard let control, now.seconds(since: .zero) < request.expiry else {
      return send(.answer(id: request.id, .refused))
    }
    current = PendingRequest(id: request.id, earliest: request.value == nil ? now : now + control.interval)
    timer?.due = now + Self.heartbeat
    let finish = { [weak self, serial] (level: Int?) in
      if self?.serial == serial { self?.finish(with: level.map { .done(level: $0) } ?? .refused) }
    }
    guard let value = request.value else { return control.read(outOf: request.maximum, done: finish) }
    control.set(value, outOf: request.maximum, showing: showing, done: finish)
  }

  /// Abandons the request in progress without answering the service.
  func cancel() {
    serial += 1
    current = nil
    timer?.due = nil
  }

  private func finish(with answer: AgentLine.Answer) {
    current?.answer = answer
    if let earliest = current?.earliest, scheduler.now < earliest { timer?.due = earliest } else { report() }
  }

  private func report() {
    guard let pending = current else { return }
    if pending.answer == nil { timer?.due = scheduler.now + Self.heartbeat } else { cancel() }
    send(.answer(id: pending.id, pending.answer ?? .busy))
  }
}
