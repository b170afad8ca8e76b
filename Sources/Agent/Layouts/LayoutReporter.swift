import Gestures
import Linux
import Wire

/// Tells the service which key types each character, once a gesture requires that. The display server
/// provides the keymap, and on Wayland the desktop says which of the keymap's layouts is active.
final class LayoutReporter {
  /// The minimum time between two reports, which keeps rapid layout changes within the service's rate limit.
  /// The time is shorter than a hand takes to land on the pad.
  private static let minimumInterval = Duration.milliseconds(50)

  var send: (PersonalLine) -> Void = { _ in }
  private let sources: [any LayoutSource]
  private let hardware: any HardwareAccess
  private let scheduler: any Scheduler
  private var timer: (any Timer)?
  private var nextReport = Instant.zero
  private var areSourcesStarted = false
  /// The connection to the display server.
  private var display: AnyObject?
  private var keymap: Keymap?
  /// The index of the active layout, if the display server provides one.
  private var activeIndex: Int?
  /// The last layout that was looked up by name. The layout is cached because a lookup takes some
  /// milliseconds.
  private var lookedUp: (name: String, layout: KeyboardLayout)?
  /// The layout that was last sent to the service on the current connection.
  private var reported: KeyboardLayout?

  init(sources: [any LayoutSource], _ hardware: any HardwareAccess, _ scheduler: any Scheduler)
    throws(SystemError)
  {
    self.sources = sources
    self.hardware = hardware
    self.scheduler = scheduler
    timer = try scheduler.timer { [unowned self] in report() }
  }

  func handle(_ event: Event) {
    switch event {
    case .invitation:
      reported = nil
      report()
    case .needs(let needs) where needs.layout: start()
    default: break
    }
  }

  private func start() {
    if !areSourcesStarted {
      areSourcesStarted = true
      for source in sources { source.followLayout { [unowned self] in report() } }
    }
    guard display == nil else { return }
    display = hardware.followKeymap { [unowned self] keymap, activeIndex in
      self.keymap = keymap
      self.activeIndex = activeIndex
      report()
    }
    report()
  }

  private func report() {
    guard areSourcesStarted else { return }
    guard scheduler.now >= nextReport else {
      timer?.due = nextReport
      return
    }
    let layout = findLayout()
    guard layout != reported else { return }
    nextReport = scheduler.now + Self.minimumInterval
    reported = layout
    send(.layout(layout))
  }

  /// Returns the active layout. If the desktop does not say which layout is active, the result holds only the
  /// characters that every layout types in the same way.
  private func findLayout() -> KeyboardLayout? {
    switch activeIndex.map(ActiveLayout.index) ?? sources.lazy.compactMap(\.activeLayout).first {
    case .index(let index): return keymap?.layout(at: index)
    case .named(let name):
      if let index = keymap?.names.firstIndex(of: name) { return keymap?.layout(at: index) }
      if lookedUp?.name != name {
        lookedUp = (name, Keymap(layoutNamed: name)?.layout(at: 0) ?? KeyboardLayout())
      }
      return lookedUp?.layout
    case nil: return keymap?.commonLayout
    }
  }
}
