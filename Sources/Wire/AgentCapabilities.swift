/// The brightness and volume controls that an agent can set for the service, and any desktop support that is
/// missing. The agent sends this value in an `offer` line. The value holds no free text, because root reads
/// its contents in the journal.
package struct AgentCapabilities: Equatable, Sendable {
  /// The screen that the desktop's own brightness slider controls.
  package enum Brightness: String, Sendable {
    /// The slider controls the built-in panel.
    case panel
    /// The slider controls only an external monitor.
    case monitor
  }

  /// The reason why gestured's GNOME Shell extension is not running.
  package enum Notice: String, CaseIterable, Sendable {
    case extensionOff = "extension-off"
    case extensionsOff = "extensions-off"
    case extensionUnknown = "extension-unknown"
    case extensionBroken = "extension-broken"

    /// A message for the user that says which features are missing and how to restore them.
    package var text: String {
      let name = AgentCapabilities.gnomeExtension
      let remedy =
        switch self {
        case .extensionOff: "it is turned off; run gnome-extensions enable \(name)"
        case .extensionsOff:
          "all extensions are turned off; run gsettings set org.gnome.shell disable-user-extensions false"
        case .extensionUnknown: "GNOME has not loaded it; log out and in again"
        case .extensionBroken: "it needs GNOME 45 to 51, or has failed; see gnome-extensions info \(name)"
        }
      return "GNOME's indicator, and from GNOME 49 its slider and keys, need gestured's extension, but "
        + remedy
    }
  }

  /// A monitor's brightness or the volume, which the service can set only through the agent.
  package struct Control: Equatable, Sendable {
    package static let volume = "volume"
    /// The maximum number of controls in one offer, which allows for a full group of monitors and the volume.
    package static let limit = 17
    /// The maximum number of characters in a name. A display connector's name has about ten.
    private static let nameLimit = 32
    /// The largest allowed `maximum`, which is a sound server's 100%. DDC's largest value is one less.
    private static let levelLimit = 65536

    /// The name is `volume`, or else `ddc-` or `desktop-` followed by the monitor's name. It holds only ASCII
    /// letters, digits and hyphens.
    package let name: String
    /// The control's highest level, or 0 for a monitor that does not answer.
    package let maximum: Int

    package init?(_ name: String, maximum: Int) {
      guard name == Self.volume || name.hasPrefix("ddc-") || name.hasPrefix("desktop-"),
        name.count <= Self.nameLimit, (0...Self.levelLimit).contains(maximum),
        name.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || $0 == "-") })
      else { return nil }
      self.name = name
      self.maximum = maximum
    }

    init?(word: String) {
      let parts = word.split(separator: "=")
      guard parts.count == 2, let maximum = Int(parts[1]) else { return nil }
      self.init(String(parts[0]), maximum: maximum)
    }

    var word: String { "\(name)=\(maximum)" }
  }

  /// The UUID of gestured's GNOME Shell extension.
  package static let gnomeExtension = "shell@gestured"

  package var brightness: Brightness?
  /// The panel's levels at the two ends of the desktop's slider, if the desktop reports them.
  package var levels: ClosedRange<Int>?
  package var notice: Notice?
  package private(set) var controls: [Control] = []

  /// Creates the capabilities. If two controls have the same name, only the first is kept.
  package init(
    _ brightness: Brightness? = nil, levels: ClosedRange<Int>? = nil, notice: Notice? = nil,
    controls: [Control] = []
  ) {
    self.brightness = brightness
    self.levels = levels
    self.notice = notice
    for control in controls.prefix(Control.limit)
    where !self.controls.contains(where: { $0.name == control.name }) {
      self.controls.append(control)
    }
  }

  /// The range `levels`, encoded as a word of the `offer` line, such as `960-96000`.
  var levelsWord: String? { levels.map { "\($0.lowerBound)-\($0.upperBound)" } }

  static func levels(in word: String) -> ClosedRange<Int>? {
    let ends = word.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
    guard ends.count == 2, let lowest = ends[0], let highest = ends[1], lowest < highest else { return nil }
    return lowest...highest
  }
}
