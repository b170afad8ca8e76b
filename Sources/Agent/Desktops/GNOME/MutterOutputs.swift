import Linux

/// Reads the outputs' transforms from mutter, the compositor of GNOME and Pantheon. mutter's `wl_output`
/// leaves out the turn that corrects a panel which is mounted sideways or upside down, although mutter
/// applies that turn to touches. The transform of the panel's CRTC includes it.
final class MutterOutputs: DesktopStateSource {
  private static let displayConfig = Endpoint(
    "org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig")

  private(set) var outputs: [DisplayOutput] = [] { didSet { onChange(.outputs) } }
  private let bus: any MessageBus
  private var onChange: (DesktopStateChange) -> Void = { _ in }

  init(_ bus: any MessageBus) { self.bus = bus }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    self.onChange = onChange
    let name = Self.displayConfig.service
    bus.follow(name) { [unowned self] in ask() }
    bus.onSignal(from: name, matching: "member='MonitorsChanged'") { [unowned self] _ in ask() }
  }

  private func ask() {
    guard bus.isOwned(Self.displayConfig.service) else {
      outputs = []
      return
    }
    bus.call(Self.displayConfig.patiently, "GetResources", []) { [self] in
      outputs = Self.outputs(in: $0 ?? [])
    }
  }

  /// Parses the reply of `GetResources`: a serial number, and then tables of CRTCs, outputs and modes. Each
  /// row starts with its id.
  private static func outputs(in reply: [BusValue]) -> [DisplayOutput] {
    let tables = reply.dropFirst().map { $0.list.map(\.list) }
    guard tables.count >= 3 else { return [] }
    let (crtcs, connectors, modes) = (tables[0], tables[1], tables[2])
    var outputs: [DisplayOutput] = []
    for connector in connectors where connector.count > 4 {
      guard let crtc = crtcs.first(where: { $0.count > 7 && $0[0] == connector[2] }),
        let mode = modes.first(where: { $0.count > 3 && $0[0] == crtc[6] })
      else { continue }
      let transform = crtc[7].int ?? 0
      // Up to GNOME 45, a CRTC does not report a quarter turn, which mutter draws in software. The picture's
      // shape reveals such a turn, and `wl_output` is then the only source of its direction.
      let isSideways = isWide(crtc[4], by: crtc[5]) != isWide(mode[2], by: mode[3])
      if isSideways, transform.isMultiple(of: 2) { return [] }
      outputs.append(DisplayOutput(name: connector[4].text ?? "", transform: transform))
    }
    return outputs
  }

  private static func isWide(_ width: BusValue, by height: BusValue) -> Bool {
    width.int ?? 0 > height.int ?? 0
  }
}
