import Gestures
import Lights
import Linux
import Wire

/// Finds the external monitors that can be dimmed only through ddcutil. The search runs only while the
/// service requires monitors.
final class Monitors {
  /// The delay from a hotplug event to the search. Plugging in one monitor causes several events, and a
  /// monitor answers DDC only once it is awake.
  private static let settlingTime = Duration.seconds(2)
  /// The delay before repeating a search that failed or found nothing. In the meantime the user may install
  /// ddcutil or switch a monitor on.
  private static let searchRetryDelay = Duration.seconds(600)

  var onChange: () -> Void = {}
  private(set) var all: [Monitor] = []
  private let hardware: any HardwareAccess
  private let scheduler: any Scheduler
  private let warnings: Warnings
  private let searcher: Ddcutil
  private var timer: (any Timer)?
  private var isNeeded = false
  /// The time at which the next search is due, or nil while the last search's result is still valid.
  private var nextSearch: Instant? = .zero

  init(_ hardware: any HardwareAccess, _ scheduler: any Scheduler, _ warnings: Warnings) throws(SystemError) {
    self.hardware = hardware
    self.scheduler = scheduler
    self.warnings = warnings
    searcher = try Ddcutil(hardware, scheduler, warnings)
    timer = try scheduler.timer { [unowned self] in refresh() }
    hardware.watchMonitors { [unowned self] in
      nextSearch = scheduler.now + Self.settlingTime
      timer?.due = isNeeded ? nextSearch : nil
    }
  }

  func setNeeded(_ isNeeded: Bool) {
    self.isNeeded = isNeeded
    refresh()
  }

  private func refresh() {
    guard isNeeded, !searcher.isBusy else { return }
    guard let due = nextSearch, due <= scheduler.now else {
      if let due = nextSearch, due <= scheduler.now + Self.settlingTime { timer?.due = due }
      for monitor in all { monitor.refresh(urgently: false) }
      return
    }
    nextSearch = nil
    searcher.detect { [unowned self] found in
      if let found { updateList(found) }
      if found == nil || all.isEmpty { nextSearch = nextSearch ?? scheduler.now + Self.searchRetryDelay }
      refresh()
    }
  }

  private func updateList(_ found: [Ddcutil.Display]) {
    let taken = hardware.ddcciBuses
    all = found.filter { !taken.contains($0.bus) }.prefix(LightSettings.groupLimit).compactMap { display in
      // Two graphics cards may each have a connector DP-1, so an ambiguous monitor is named after its bus.
      let connector = found.count { $0.connector == display.connector } == 1 ? display.connector : nil
      let name = "ddc-" + (connector ?? "i2c-\(display.bus)")
      return all.first { $0.display == display && $0.name == name }
        ?? (try? Monitor(display, named: name, through: Ddcutil(hardware, scheduler, warnings), scheduler) {
          [unowned self] in onChange()
        })
    }
    for monitor in all { monitor.refresh(urgently: true) }
    onChange()
  }
}
