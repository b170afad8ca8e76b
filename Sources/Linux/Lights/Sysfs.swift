import Glibc
import Lights

/// The lights under a sysfs tree.
package struct Sysfs: Sendable {
  /// The largest believable number of levels. Real panels have up to 400,000.
  private static let levelLimit = Int(Int32.max)

  package let root: String

  package init(root: String = "/sys") { self.root = root }

  /// `canWrite` says whether the one who will write may write a file.
  package func lights(canWrite: (String) -> Bool = Files.isWritable) -> [Light] {
    let keyboards = Files.names(in: folder(of: .keyboard)).filter {
      $0.split(separator: ":").contains { $0.hasPrefix("kbd_backlight") || $0.hasSuffix("kbd_backlight") }
    }
    let found =
      Files.names(in: folder(of: .backlight)).map { ($0, Light.Kind.backlight) }
      + keyboards.map { ($0, .keyboard) }
    return found.map { name, kind in
      let folder = "\(folder(of: kind))/\(name)"
      var light = Light(name: name, kind: kind, maximum: number(in: folder + "/max_brightness") ?? 0)
      if !canWrite(folder + "/brightness") {
        light.fault = "no permission to write \(folder)/brightness; run gestured doctor"
      }
      guard kind == .backlight else { return light }
      light.type = Files.line(folder + "/type") ?? light.type
      light.isNonLinear = Files.line(folder + "/scale") == "non-linear"
      let parent = parent(of: light)
      let isOnGPU = Files.names(in: parent + "/drm").contains {
        Files.names(in: "\(parent)/drm/\($0)").contains(where: Self.isPanel)
      }
      light.attachment = Self.isPanel(parent.fileName) ? .panelConnector : isOnGPU ? .panelGPU : .unknown
      light.isPanelOff = PanelPower(of: light, in: self).isOff
      return light
    }
  }

  /// The last level that was asked for. `actual_brightness` is wrong on several drivers, and can block.
  package func level(of light: Light) -> Int? { number(in: path(of: light) + "/brightness") }

  /// Opens the file each time, so that a light which came back is found again.
  package func write(_ level: Int, to light: Light) throws(SystemError) {
    let path = path(of: light) + "/brightness"
    let file = try Descriptor(path: path, flags: O_WRONLY | O_TRUNC)
    try withExtendedLifetime(file) { () throws(SystemError) in
      try writeAll(Array("\(level)\n".utf8), to: file.number, path)
    }
  }

  func path(of light: Light) -> String { "\(folder(of: light.kind))/\(light.name)" }

  /// The connector or GPU that a backlight belongs to.
  func parent(of light: Light) -> String {
    Files.resolve(path(of: light) + "/device") ?? Files.resolve(path(of: light))?.parentPath ?? root
  }

  private func folder(of kind: Light.Kind) -> String {
    root + (kind == .backlight ? "/class/backlight" : "/class/leds")
  }

  private func number(in path: String) -> Int? {
    Files.line(path).flatMap { Int($0.filter { !$0.isWhitespace }) }.flatMap {
      (0...Self.levelLimit).contains($0) ? $0 : nil
    }
  }

  /// Whether a name such as `card0-eDP-1` is the connector of a built-in panel.
  private static func isPanel(_ connector: String) -> Bool {
    connector.split(separator: "-").contains { ["eDP", "LVDS", "DSI"].contains($0) }
  }
}

/// Whether a backlight's panel is off. The kernel announces no change, so this is cheap enough to ask at
/// every touch.
package struct PanelPower {
  private let power: Descriptor?
  private let connector: Descriptor?

  package init(of light: Light, in sysfs: Sysfs) {
    power = try? Descriptor(path: sysfs.path(of: light) + "/bl_power", flags: O_RDONLY)
    connector = try? Descriptor(path: sysfs.parent(of: light) + "/enabled", flags: O_RDONLY)
  }

  /// `bl_power` is 0 while on, and a connector is "enabled" or "disabled".
  package var isOff: Bool {
    power?.firstByte ?? UInt8(ascii: "0") != UInt8(ascii: "0") || connector?.firstByte == UInt8(ascii: "d")
  }
}
