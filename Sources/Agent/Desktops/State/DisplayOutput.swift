import Wire

/// A screen on which the desktop shows a picture, and how that picture is turned.
package struct DisplayOutput {
  /// The name of the output's connector, such as `eDP-1`, or an empty text if the desktop does not say.
  var name: String
  /// A value of `wl_output.transform`: the number of quarter turns counter-clockwise from the panel's own
  /// top, plus 4 if the picture is mirrored.
  var transform: Int

  package init(name: String, transform: Int) {
    self.name = name
    self.transform = transform
  }

  /// Whether the output is a built-in panel. X11 drivers spell such a name as `eDP`, `eDP1` or `eDP-1`.
  fileprivate var isPanel: Bool { ["eDP", "LVDS", "DSI"].contains(where: name.hasPrefix) }

  /// The picture's rotation in degrees clockwise. Mirroring does not change which way is up.
  fileprivate var degrees: Int { (4 - (transform & 3)) % 4 * 90 }
}

extension OutputRotations {
  /// Pairs built-in touchscreens with the built-in panels, and external touchscreens with the other outputs.
  /// If there is no output of its own kind, a touchscreen is paired with all outputs. Paired outputs that are
  /// turned in different ways count as not turned, because the touchscreen could belong to any of them.
  init(_ outputs: [DisplayOutput]) {
    func degrees(isPanel: Bool) -> Int {
      let ofKind = outputs.filter { $0.isPanel == isPanel }
      let all = Set((ofKind.isEmpty ? outputs : ofKind).map(\.degrees))
      return all.count == 1 ? all.first ?? 0 : 0
    }
    self.init(builtIn: degrees(isPanel: true), external: degrees(isPanel: false))
  }
}
