/// A connection to PulseAudio or PipeWire. Replies arrive in the order of the calls, and none arrives after
/// the event `lost`.
package protocol SoundServer: AnyObject {
  /// Queries the default output. `done` receives nil if there is no output.
  func askDefaultOutput(done: @escaping (SoundOutput?) -> Void)

  /// Sets the volume of each channel of the named output. If `muted` is nil, the mute state is left
  /// unchanged.
  func set(_ channels: [Int], of name: String, muted: Bool?, done: @escaping (Bool) -> Void)
}

/// A change in the sound server, or in the connection to that server.
package enum SoundServerEvent: Sendable {
  /// The connection is ready, or the default output or its port may have changed.
  case changed
  /// The connection failed, or has ended.
  case lost
}

/// The state of an audio output, which PulseAudio calls a sink.
package struct SoundOutput: Equatable, Sendable {
  /// The volume that means 100% (`PA_VOLUME_NORM`). The desktops' sliders are linear in this unit.
  package static let normal = 65536

  package let name: String
  /// The output's active port. Plugging in headphones changes the port but not the output's name.
  package var port: String?
  package var channels: [Int]
  package var isMuted: Bool

  package init(name: String, channels: [Int], isMuted: Bool) {
    self.name = name
    self.channels = channels
    self.isMuted = isMuted
  }

  /// The volume of the output's loudest channel.
  package var volume: Int { channels.max() ?? 0 }
}
