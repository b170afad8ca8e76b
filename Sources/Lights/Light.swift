/// A backlight or keyboard light, as sysfs describes it.
package struct Light: Equatable, Sendable {
  package enum Kind: String, CaseIterable, Sendable {
    case backlight
    case keyboard = "keyboard-backlight"
  }

  /// What ties a backlight to a built-in panel, best first.
  package enum Attachment: Sendable {
    case panelConnector, panelGPU, unknown
  }

  /// Stands for a desktop's own brightness on a machine with no backlight. It has Plasma's steps.
  package static let desktop = {
    var light = Light(name: "desktop", kind: .backlight, maximum: 10000)
    light.type = "desktop"
    return light
  }()

  package let name: String
  package let kind: Kind
  package let maximum: Int
  /// `firmware`, `platform` or `raw`.
  package var type = "raw"
  /// Whether the kernel says that the levels are already perceptual.
  package var isNonLinear = false
  package var attachment = Attachment.unknown
  /// Why writing would be useless now, such as a missing permission.
  package var fault: String?
  package var isPanelOff = false

  package init(name: String, kind: Kind, maximum: Int) {
    self.name = name
    self.kind = kind
    self.maximum = maximum
  }

  /// A monitor on a cable, which a lid does not hide.
  package var isExternal: Bool { name.hasPrefix("ddcci") }
}
