import Gestures
import Linux
import Wire

/// How to find the kinds of device on which a desktop opens its overview with three fingers, and not with four.
/// There, a gesture of three fingers would leave no swipe for the overview.
struct OverviewSwipe {
  /// The bus name that the desktop owns while it runs.
  let service: String
  /// Asks the running desktop. The reply is nil if the desktop did not answer.
  let ask: (_ reply: @escaping (Set<Surface.Kind>?) -> Void) -> Void

  /// KWin's overvieweffect.cpp takes four fingers on a touchpad, and three on a touchscreen.
  static var kwin: OverviewSwipe { OverviewSwipe(service: KWinState.kwin) { $0([.touchscreen]) } }

  /// GNOME Shell's swipeTracker.js takes exactly three fingers from version 40 on, except that from 47 it takes
  /// three or more on a touchpad. The version comes from the Shell itself, so this works without the extension.
  static func gnome(on bus: any MessageBus) -> OverviewSwipe {
    let shell = Endpoint("org.gnome.Shell", "/org/gnome/Shell").patiently
    return OverviewSwipe(service: shell.service) { reply in
      bus.property("ShellVersion", of: shell) { version in
        guard let text = version?.text else { return reply(nil) }
        let major = Int(text.prefix { $0 != "." }) ?? 0
        reply(major < 40 ? [] : major < 47 ? [.touchpad, .touchscreen] : [.touchscreen])
      }
    }
  }
}

/// Tells the service on which kinds of device the running desktop needs three fingers for its overview.
final class OverviewSwipeReporter {
  /// GNOME Shell takes its bus name some seconds before it can answer.
  private static let retryDelays = [1, 2, 4, 8, 16].map { Duration.seconds($0) }

  var send: (PersonalLine) -> Void = { _ in }
  private let swipes: [OverviewSwipe]
  private let bus: any MessageBus
  private var retry: Retry?
  private var kinds: Set<Surface.Kind> = [] {
    didSet { if kinds != oldValue { send(.needsThreeFingers(kinds)) } }
  }

  init(_ swipes: [OverviewSwipe], _ bus: any MessageBus, _ scheduler: any Scheduler) throws(SystemError) {
    self.swipes = swipes
    self.bus = bus
    retry = try Retry(after: Self.retryDelays, scheduler) { [unowned self] in update() }
    for swipe in swipes {
      bus.follow(swipe.service) { [unowned self] in
        retry?.reset()
        update()
      }
    }
  }

  func handle(_ event: Event) {
    if case .invitation = event, !kinds.isEmpty { send(.needsThreeFingers(kinds)) }
  }

  private func update() {
    guard let swipe = swipes.first(where: { bus.isOwned($0.service) }) else {
      kinds = []
      return
    }
    swipe.ask { [self] answer in
      if let answer { kinds = answer } else { retry?.schedule() }
    }
  }
}
