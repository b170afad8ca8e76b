import Glibc

/// The display connectors of the graphics cards. The kernel announces no event when a connector is enabled or
/// disabled, so their sysfs files are kept open and polled.
package struct Connectors {
  /// Which connectors are enabled, and so show a picture. Reading this state allocates nothing.
  package struct Use: Equatable {
    /// A bit mask with one bit for each built-in panel's connector, set while the connector is enabled.
    fileprivate var panels: UInt64 = 0
    fileprivate var hasMonitor = false

    var hasPanel: Bool { panels != 0 }

    /// Whether a monitor gets a picture, and no built-in panel does.
    var hasOnlyMonitors: Bool { hasMonitor && !hasPanel }
  }

  private let panels: [Descriptor]
  private let monitors: [Descriptor]

  package init(in sysfs: Sysfs) {
    let folder = sysfs.root + "/class/drm"
    func open(where isWanted: (String) -> Bool) -> [Descriptor] {
      Files.names(in: folder).filter(isWanted).compactMap {
        try? Descriptor(path: "\(folder)/\($0)/enabled", flags: O_RDONLY)
      }
    }
    panels = open(where: Self.isPanel)
    monitors = open { $0.split(separator: "-").contains { ["DP", "HDMI", "DVI", "VGA"].contains($0) } }
  }

  package var use: Use {
    Use(
      panels: panels.reduce(0) { $0 << 1 | (Self.isEnabled($1) ? 1 : 0) },
      hasMonitor: monitors.contains(where: Self.isEnabled))
  }

  /// Whether a name such as `card0-eDP-1` is the connector of a built-in panel.
  package static func isPanel(_ connector: String) -> Bool {
    connector.split(separator: "-").contains { ["eDP", "LVDS", "DSI"].contains($0) }
  }

  /// The folders of the built-in panels' connectors that belong to the GPU in `folder`.
  static func panels(ofGPU folder: String) -> [String] {
    Files.names(in: folder + "/drm").flatMap { card in
      Files.names(in: "\(folder)/drm/\(card)").filter(isPanel).map { "\(folder)/drm/\(card)/\($0)" }
    }
  }

  private static func isEnabled(_ connector: Descriptor) -> Bool { connector.firstByte == UInt8(ascii: "e") }
}
