import Glibc
import Lights

/// Lists, reads and writes the backlights and keyboard lights in a sysfs tree.
package struct Sysfs: Sendable {
  /// The largest plausible number of levels. Real panels have up to 400,000.
  private static let levelLimit = Int(Int32.max)

  package let root: String

  package init(root: String = "/sys") { self.root = root }

  /// Lists the lights. `canWrite` says whether the process that will set the levels may write a given file.
  package func lights(canWrite: (String) -> Bool = Files.isWritable) -> [Light] {
    let keyboards = Files.names(in: folder(of: .keyboard)).filter {
      $0.split(separator: ":").contains { $0.hasPrefix("kbd_backlight") || $0.hasSuffix("kbd_backlight") }
    }
    let backlights = Files.names(in: folder(of: .backlight)).map { light($0, .backlight, canWrite) }
    let connectors = backlights.map(parent).map(\.fileName).filter(Connectors.isPanel).sorted()
    let use = Connectors(in: self).use
    return backlights.map { describe(backlight: $0, among: connectors, use) }
      + keyboards.map { light($0, .keyboard, canWrite) }
  }

  /// The names of the LEDs that UPower takes for keyboard lights, in the order in which it finds them.
  package var upowerKeyboards: [String] {
    Files.unsortedNames(in: folder(of: .keyboard)).filter { name in
      name.indices.contains { name[$0...].hasPrefix("kbd_backlight") }
    }
  }

  /// Returns the level that was last requested, because `actual_brightness` is wrong on several drivers, and
  /// can block.
  ///
  /// Two drivers change the level without updating `brightness`: Apple's gmux at a switch of GPU, and
  /// NVIDIA's at the brightness keys. For those drivers the actual level is read. That read wakes an idle
  /// GPU, so call this method only for a light that is about to be written.
  package func level(of light: Light) -> Int? {
    if light.name == "gmux_backlight" || light.isNVIDIA,
      let actual = try? number(in: path(of: light) + "/actual_brightness"), actual > 0,
      actual <= light.maximum
    {
      return actual
    }
    return try? number(in: path(of: light) + "/brightness")
  }

  /// Writes a level. The file is opened for each write, so that a light that was removed and added again
  /// still works.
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

  private func light(_ name: String, _ kind: Light.Kind, _ canWrite: (String) -> Bool) -> Light {
    let folder = "\(folder(of: kind))/\(name)"
    var light = Light(name: name, kind: kind, maximum: 0)
    do {
      light = Light(name: name, kind: kind, maximum: try number(in: folder + "/max_brightness"))
      // A keyboard light's level is not read, because the read asks the hardware, which can be slow.
      if kind == .backlight || !Files.exists(folder + "/brightness") {
        light.isDark = try number(in: folder + "/brightness") == 0
      }
      if !canWrite(folder + "/brightness") {
        light.isForbidden = true
        light.fault = "no permission to write \(folder)/brightness; run gestured doctor"
      }
    } catch { light.fault = "\(error)" }
    return light
  }

  /// Returns the backlight with its type, power state and attachment filled in. `connectors` names the
  /// connectors of the built-in panels that have a backlight.
  private func describe(backlight: Light, among connectors: [String], _ use: Connectors.Use) -> Light {
    var light = backlight
    let (folder, parent) = (path(of: light), parent(of: light))
    light.type = Files.line(folder + "/type") ?? light.type
    light.isNonLinear = isNonLinear(light)
    light.isPanelOff = PanelPower(of: light, in: self).isOff
    guard !light.isExternal else { return light }
    let connectorsOfGPU = Connectors.panels(ofGPU: parent)
    // These tests match hid-appletb-bl and panel-summit, the touch bar drivers of Intel and Apple silicon
    // MacBooks.
    if light.name.hasPrefix("appletb") || Files.resolve(parent + "/driver")?.fileName == "panel-summit" {
      light.attachment = .touchBar
    } else if let number = connectors.firstIndex(of: parent.fileName) {
      light.attachment = .panelConnector(number)
    } else if !connectorsOfGPU.isEmpty {
      let isLit = connectorsOfGPU.contains { Files.line($0 + "/enabled") == "enabled" }
      light.attachment = .panelGPU(isLit: isLit)
      // A disabled connector alone proves nothing, since NVIDIA's X driver lights a panel without DRM.
      if !isLit, use.hasPanel { light.isPanelOff = true }
    } else if isOnUSB(parent) {
      light.attachment = .monitor
    }
    light.isBypassed = use.hasOnlyMonitors && !light.isExternal
    return light
  }

  /// Returns whether the driver already applies a perceptual curve. amdgpu began to apply the firmware's
  /// curve some releases before it said so in `scale`. Those releases, unlike earlier ones, have more than
  /// 255 levels. With a second curve on top, the bottom of a drag would change nothing.
  private func isNonLinear(_ light: Light) -> Bool {
    let scale = Files.line(path(of: light) + "/scale")
    return scale == "non-linear" || scale == "unknown" && light.isAMDGPU && light.maximum > 255
  }

  /// Returns whether a device's sysfs path is below a USB root hub, whose folder has a name such as `usb3`.
  private func isOnUSB(_ device: String) -> Bool {
    device.dropFirst((Files.resolve(root) ?? root).count).split(separator: "/").contains {
      $0.hasPrefix("usb") && Int($0.dropFirst("usb".count)) != nil
    }
  }

  private func number(in path: String) throws(SystemError) -> Int {
    let text = String(decoding: try Files.read(path, limit: 256), as: UTF8.self)
    guard let number = Int(text.filter { !$0.isWhitespace }), (0...Self.levelLimit).contains(number) else {
      throw SystemError("read a level from \(path)", code: EINVAL)
    }
    return number
  }
}
