/// What an agent's desktop can do for the service, and what it lacks. It holds no free text, since root
/// reads it in the journal.
package struct Offer: Equatable, Sendable {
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
      let name = Offer.gnomeExtension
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

  /// The uuid of the GNOME Shell extension.
  package static let gnomeExtension = "shell@gestured"

  package var brightness: Brightness?
  package var notice: Notice?

  package init(_ brightness: Brightness? = nil, notice: Notice? = nil) {
    self.brightness = brightness
    self.notice = notice
  }
}

extension Status {
  /// What the service says while it has taken up an offer.
  package static let desktopWrites = Status(
    topic: "desktop", "desktop: the agent sets the brightness through the desktop")
}
