import CPulse
import Linux

/// A connection to the sound server through libpulse. libpulse runs its own thread, so its callbacks only
/// post messages to the agent's event loop.
final class PulseConnection: SoundServer {
  /// The result of a libpulse callback, on its way from libpulse's thread to the agent's event loop.
  fileprivate enum Message: Sendable {
    case ready
    case event(SoundServerEvent)
    case output(SoundOutput?)
    case written(Bool)
  }

  private let mailbox: Mailbox<Message>
  private let thread: OpaquePointer
  private let context: OpaquePointer
  private let onEvent: (SoundServerEvent) -> Void
  private var delivery: Watch?
  private var readers: [(SoundOutput?) -> Void] = []
  private var writers: [(Bool) -> Void] = []

  init(on loop: EventLoop, onEvent: @escaping (SoundServerEvent) -> Void) throws(SystemError) {
    mailbox = try Mailbox()
    guard let thread = pa_threaded_mainloop_new(),
      let context = pa_context_new(pa_threaded_mainloop_get_api(thread), "gestured")
    else { throw SystemError("start libpulse") }
    self.thread = thread
    self.context = context
    self.onEvent = onEvent
    delivery = try mailbox.deliver(on: loop) { [weak self] in self?.receive($0) }
    pa_context_set_state_callback(
      context,
      { context, address in
        let state = pa_context_get_state(context)
        if state == PA_CONTEXT_READY { post(.ready, to: address) }
        if state == PA_CONTEXT_FAILED { post(.event(.lost), to: address) }
      }, address)
    pa_context_set_subscribe_callback(
      context, { _, _, _, address in post(.event(.changed), to: address) }, address)
    // The result is ignored, because an immediate failure also arrives through the state callback.
    pa_context_connect(context, nil, PA_CONTEXT_NOAUTOSPAWN, nil)
    guard pa_threaded_mainloop_start(thread) == 0 else { throw SystemError("start libpulse's thread") }
  }

  deinit {
    pa_threaded_mainloop_stop(thread)
    pa_context_disconnect(context)
    pa_context_unref(context)
    pa_threaded_mainloop_free(thread)
  }

  func askDefaultOutput(done: @escaping (SoundOutput?) -> Void) {
    readers.append(done)
    call {
      pa_context_get_sink_info_by_name(
        context, "@DEFAULT_SINK@",
        // libpulse passes a sink with `end` 0, and then calls again with a positive `end` to close the list.
        // An error is a single call with a negative `end`.
        { _, sink, end, address in
          if end <= 0 { post(.output(sink.map { SoundOutput($0.pointee) }), to: address) }
        },
        address)
    }
  }

  func set(_ channels: [Int], of name: String, muted: Bool?, done: @escaping (Bool) -> Void) {
    writers.append(done)
    var volume = pa_cvolume()
    volume.channels = UInt8(clamping: channels.count)
    withUnsafeMutableBytes(of: &volume.values) { values in
      _ = values.bindMemory(to: pa_volume_t.self).update(from: channels.map(pa_volume_t.init(clamping:)))
    }
    call {
      pa_context_set_sink_volume_by_name(
        context, name, &volume, { _, status, address in post(.written(status != 0), to: address) }, address)
    }
    if let muted { call { pa_context_set_sink_mute_by_name(context, name, muted ? 1 : 0, nil, nil) } }
  }

  private var address: UnsafeMutableRawPointer { Unmanaged.passUnretained(mailbox).toOpaque() }

  /// Starts an operation under libpulse's lock. libpulse refuses an operation only if the connection is no
  /// longer usable, so a refusal is reported as a lost connection.
  private func call(_ start: () -> OpaquePointer?) {
    pa_threaded_mainloop_lock(thread)
    defer { pa_threaded_mainloop_unlock(thread) }
    if let operation = start() { pa_operation_unref(operation) } else { mailbox.post(.event(.lost)) }
  }

  private func receive(_ message: Message) {
    switch message {
    case .ready:
      // Plugging in a headphone jack causes a card event. Sink events are not subscribed to, because every
      // volume that the agent sets would cause one.
      let topics = PA_SUBSCRIPTION_MASK_SERVER.rawValue | PA_SUBSCRIPTION_MASK_CARD.rawValue
      call { pa_context_subscribe(context, pa_subscription_mask_t(topics), nil, nil) }
      onEvent(.changed)
    case .event(let event): onEvent(event)
    case .output(let output): if !readers.isEmpty { readers.removeFirst()(output) }
    case .written(let succeeded): if !writers.isEmpty { writers.removeFirst()(succeeded) }
    }
  }
}

private func post(_ message: PulseConnection.Message, to address: UnsafeMutableRawPointer?) {
  guard let address else { return }
  Unmanaged<Mailbox<PulseConnection.Message>>.fromOpaque(address).takeUnretainedValue().post(message)
}

extension SoundOutput {
  fileprivate init(_ sink: pa_sink_info) {
    let channels = withUnsafeBytes(of: sink.volume.values) {
      $0.bindMemory(to: pa_volume_t.self).prefix(Int(sink.volume.channels)).map(Int.init)
    }
    self.init(name: String(nullable: sink.name) ?? "", channels: channels, isMuted: sink.mute != 0)
    port = String(nullable: sink.active_port?.pointee.name)
  }
}
