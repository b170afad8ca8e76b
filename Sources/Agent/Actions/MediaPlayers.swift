import Config
import Linux

/// Controls media players through MPRIS, which works on every desktop. It chooses the player that is playing, or else
/// the one that it controlled last, or else a paused one.
final class MediaPlayers: ActionPerformer {
  private static let daemon = Endpoint("org.freedesktop.DBus", "/org/freedesktop/DBus")
  private static let methods: [DesktopAction: String] = [
    .playPause: "PlayPause", .nextTrack: "Next", .previousTrack: "Previous",
  ]

  let actions = Set(methods.keys)
  private let bus: any MessageBus
  private var lastPlayer: String?

  init(_ bus: any MessageBus) { self.bus = bus }

  func followActions(onChange: @escaping () -> Void) {}

  func perform(_ action: DesktopAction) {
    guard let method = Self.methods[action] else { return }
    bus.call(Self.daemon, "ListNames", []) { [self] reply in
      let players = (reply?.first?.list ?? []).compactMap(\.text).filter {
        $0.hasPrefix("org.mpris.MediaPlayer2.")
      }
      choose(among: players.sorted()) { [self] player in
        lastPlayer = player
        bus.call(Self.endpoint(of: player), method)
      }
    }
  }

  /// Asks every player for its status. One that is playing is taken at once, so that a hung player delays nothing.
  private func choose(among players: [String], then use: @escaping (String) -> Void) {
    var statuses: [String: String] = [:]
    for player in players {
      bus.property("PlaybackStatus", of: Self.endpoint(of: player)) { [self] status in
        guard !statuses.values.contains("Playing") else { return }
        statuses[player] = status?.text ?? ""
        guard status?.text != "Playing" else { return use(player) }
        guard statuses.count == players.count else { return }
        let paused = players.filter { statuses[$0] == "Paused" }
        let candidates = paused.isEmpty ? players.filter { statuses[$0] != "" } : paused
        if let chosen = candidates.first(where: { $0 == lastPlayer }) ?? candidates.first { use(chosen) }
      }
    }
  }

  private static func endpoint(of player: String) -> Endpoint {
    Endpoint(player, "/org/mpris/MediaPlayer2", "org.mpris.MediaPlayer2.Player")
  }
}
