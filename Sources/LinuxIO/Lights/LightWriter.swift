/// Writes one light's levels off the input thread, where a driver may take seconds. The newest level wins.
package final class LightWriter {
  private let worker: Worker<Int>
  private var last: Int?

  package init(write: @escaping @Sendable (Int) -> Void) throws(SystemError) {
    worker = try Worker(capacity: 1, perform: write)
  }

  package func set(_ level: Int) {
    last = level
    worker.submit(level)
  }

  /// The level that the light is about to have, which is truer than its file while a write is under way.
  package var pending: Int? { worker.finish(within: 0) ? nil : last }

  /// Waits for the last write, for at most `seconds`.
  package func finish(within seconds: Int) { worker.finish(within: seconds) }
}
