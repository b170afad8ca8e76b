import Gestures
import Linux
import Wire

/// The brightness of Plasma 6.2 and later: that of the built-in display, or else of the first.
final class PowerDevil: Control {
  private struct Display {
    let endpoint: Endpoint
    let maximum: Int
    let isInternal: Bool

    /// KWin and PowerDevil keep a panel at 1 or above.
    func slider(outOf maximum: Int) -> Slider { Slider(from: isInternal ? 1 : 0, to: maximum) }
  }

  private static let root = Endpoint("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
  /// The flag of `SetBrightness` that hides Plasma's indicator.
  private static let quietly: UInt32 = 1
  /// The pauses before it is asked again. PowerDevil 6.3 takes its name before it has any object, and announces
  /// none of its first displays.
  private static let pauses: ArraySlice<Duration> = [
    .milliseconds(500), .seconds(2), .seconds(8), .seconds(30),
  ]

  /// For KWin each level is a whole configuration of its outputs, which it saves to disk.
  let interval = Duration.milliseconds(30)
  private let bus: any MessageBus
  private let scheduler: any Scheduler
  private var retry: (any Timer)?
  private var pausesLeft = pauses
  private var display: Display? { didSet { onChange() } }
  private var onChange: () -> Void = {}
  /// Counts the searches, so that only the newest is believed.
  private var search = 0

  init(_ bus: any MessageBus, _ scheduler: any Scheduler) throws(SystemError) {
    self.bus = bus
    self.scheduler = scheduler
    retry = try scheduler.timer { [unowned self] in findDisplay() }
  }

  var screen: Offer.Brightness? { display.map { $0.isInternal ? .panel : .monitor } }

  func start(onChange: @escaping () -> Void) {
    self.onChange = onChange
    bus.follow(Self.root.service) { [unowned self] in
      pausesLeft = Self.pauses
      findDisplay()
    }
    for signal in ["DisplayAdded", "DisplayRemoved", "BrightnessRangeChanged"] {
      bus.onSignal(from: Self.root.service, matching: "member='\(signal)'") { [unowned self] _ in
        findDisplay()
      }
    }
  }

  func read(outOf maximum: Int, done: @escaping (Int?) -> Void) {
    guard let display else { return done(nil) }
    bus.property("Brightness", of: display.endpoint) { value in
      let position = value?.int.map { Double($0) / Double(display.maximum) }
      done(position.map { Int(display.slider(outOf: maximum).level(at: $0).rounded()) })
    }
  }

  func set(_ level: Int, outOf maximum: Int, showing: Bool, done: @escaping (Bool) -> Void) {
    guard let display else { return done(false) }
    let value = display.slider(outOf: maximum).position(of: Double(level)) * Double(display.maximum)
    let arguments = [BusValue.int(Int(value.rounded())), .unsigned(showing ? 0 : Self.quietly)]
    bus.call(display.endpoint, "SetBrightness", arguments) { done($0 != nil) }
  }

  private func findDisplay() {
    search += 1
    guard bus.isOwned(Self.root.service) else {
      display = nil
      return
    }
    bus.property("DisplaysDBusNames", of: Self.root.patiently) { [self, search] names in
      if names == nil { retry?.due = pausesLeft.popFirst().map { scheduler.now + $0 } }
      choose(among: ArraySlice(names?.list.compactMap(\.text) ?? []), orElse: nil, in: search)
    }
  }

  private func choose(among names: ArraySlice<String>, orElse best: Display?, in search: Int) {
    guard search == self.search else { return }
    guard let name = names.first, best?.isInternal != true else {
      display = best
      return
    }
    let endpoint = Endpoint(Self.root.service, "\(Self.root.path)/\(name)", Self.root.service + ".Display")
    bus.properties(of: endpoint.patiently) { [self] values in
      let maximum = values?["MaxBrightness"]?.int ?? 0
      let found = Display(
        endpoint: endpoint, maximum: maximum, isInternal: values?["IsInternal"] == .flag(true))
      let isBetter = maximum > 0 && (best == nil || found.isInternal)
      choose(among: names.dropFirst(), orElse: isBetter ? found : best, in: search)
    }
  }
}
