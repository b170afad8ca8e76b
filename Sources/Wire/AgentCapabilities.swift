/// What an agent's desktop can do for the service, and what it lacks. It holds no free text, since root
/// reads it in the journal.
package struct AgentCapabilities: Equatable, Sendable {
  /// What the desktop's own brightness moves.
  package enum Brightness: String, Sendable {
    /// The built-in panel.
    case panel
    /// Only another screen.
    case monitor
  }

  /// Why a part of the desktop's support is missing.
  package enum Notice: String, CaseIterable, Sendable {
    case extensionOff = "extension-off"
    case extensionsOff = "extensions-off"
    case extensionUnknown = "extension-unknown"
    case extensionBroken = "extension-broken"

    /// What it costs, and the remedy.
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

  /// A monitor or the volume, which only the agent reaches.
  package struct Control: Equatable, Sendable {
    package static let volume = "volume"
    /// The most in one offer: a group of monitors, and the volume.
    package static let limit = 17
    /// Characters in a name. A connector's has about ten.
    private static let nameLimit = 32
    /// A sound server's 100%. DDC has one level less.
    private static let levelLimit = 65536

    /// `volume`, or `ddc-` or `desktop-` and the monitor's name, in ASCII letters, digits and hyphens.
    package let name: String
    /// 0 for a monitor that does not answer.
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

  /// The uuid of the GNOME Shell extension.
  package static let gnomeExtension = "shell@gestured"

  package var brightness: Brightness?
  /// The panel's levels at the two ends of the desktop's slider, if the desktop says them.
  package var levels: ClosedRange<Int>?
  package var notice: Notice?
  package private(set) var controls: [Control] = []

  /// Of two controls with one name, the first counts.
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

  /// `levels` as a word of the offer's line, such as `960-96000`.
  var levelsWord: String? { levels.map { "\($0.lowerBound)-\($0.upperBound)" } }

  static func levels(in word: String) -> ClosedRange<Int>? {
    let ends = word.split(separator: "-", omittingEmptySubsequences: false).map { Int($0) }
    guard ends.count == 2, let lowest = ends[0], let highest = ends[1], lowest < highest else { return nil }
    return lowest...highest
  }
}

extension Status {
  /// What the service says while it has taken up an offer.
  package static let desktopWrites = Status(
    topic: "desktop", "desktop: the agent sets the brightness through the desktop")

  private static let reach = "the agent reaches: "

  /// What the service says of the lights that it has only through an agent.
  package static func agentReaches(_ names: [String]) -> Status {
    Status(topic: "agent", reach + names.joined(separator: " "))
  }

  /// The names that `agentReaches` was given.
  package var reachedNames: [String] {
    text.hasPrefix(Self.reach) ? text.dropFirst(Self.reach.count).split(separator: " ").map(String.init) : []
  }
}
