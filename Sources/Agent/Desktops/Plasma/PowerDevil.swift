import Gestures
import Linux

/// Keeps the list of displays whose brightness PowerDevil, Plasma's power manager, can set. The D-Bus
/// interface exists in Plasma 6.2 and later.
final class PowerDevil {
  private static let root = Endpoint("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
  /// The delays before each repeat of a failed query. PowerDevil 6.3 takes its bus name before it has
  /// exported any object, and sends no signal for its first displays.
  private static let delays: [Duration] = [
    .milliseconds(500), .seconds(2), .seconds(8), .seconds(30),
  ]

  private let bus: any MessageBus
  private var retry: Retry?
  private var displays: [PlasmaDisplay] = [] { didSet { onChange() } }
  private var onChange: () -> Void = {}
  /// Numbers the searches for displays, so that replies to an older search are ignored.
  private var search = 0

  init(_ bus: any MessageBus, _ scheduler: any Scheduler) throws(SystemError) {
    self.bus = bus
    retry = try Retry(after: Self.delays, scheduler) { [unowned self] in findDisplays() }
    retry?.reset()
  }

  var panel: PlasmaDisplay? { displays.first(where: \.isInternal) }
  var monitors: [PlasmaDisplay] { displays.filter { !$0.isInternal } }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.root.service) { [unowned self] in
      retry?.reset()
      findDisplays()
    }
    for signal in ["DisplayAdded", "DisplayRemoved", "BrightnessRangeChanged"] {
      bus.onSignal(from: Self.root.service, matching: "member='\(signal)'") { [unowned self] _ in
        findDisplays()
      }
    }
  }

  private func findDisplays() {
    search += 1
    guard bus.isOwned(Self.root.service) else {
      displays = []
      return
    }
    bus.property("DisplaysDBusNames", of: Self.root.patiently) { [self, search] names in
      if names == nil { retry?.schedule() }
      describe(ArraySlice(names?.list.compactMap(\.text) ?? []), after: [], in: search)
    }
  }

  private func describe(_ names: ArraySlice<String>, after found: [PlasmaDisplay], in search: Int) {
    guard search == self.search else { return }
    guard let name = names.first else {
      displays = found
      return
    }
    let endpoint = Endpoint(Self.root.service, "\(Self.root.path)/\(name)", Self.root.service + ".Display")
    bus.properties(of: endpoint.patiently) { [self] values in
      let display = values.flatMap { PlasmaDisplay($0, at: endpoint, on: bus) }
      describe(names.dropFirst(), after: found + [display].compactMap { $0 }, in: search)
    }
  }
}
