import Formats
import Linux

/// Makes Hyprland's settings for one device apply to that device's uinput clone as well. Hyprland adds a
/// number to the name of a second device, so an `hl.device` block would reach only the original, which sends
/// no events. It also follows whether those settings switch the device off.
final class HyprlandDeviceSettings: DesktopStateSource {
  /// Hyprland announces no new device, and opens one shortly after udev has announced it.
  private static let retryDelays: [Duration] = [
    .milliseconds(100), .milliseconds(400), .seconds(2), .seconds(8),
  ]

  private let environment: any SessionEnvironment
  private let warnings: Warnings
  private var folder = ""
  private var eventStream: (any ByteStream)?
  private var request: (any ByteStream)?
  private var deviceWatch: AnyObject?
  private var retry: Retry?
  /// The pairs of names that Hyprland has been given since it last loaded its config.
  private var sentNames: [String: String] = [:]
  /// Hyprland's names for the devices that are switched off.
  private var switchedOff: Set<String> = [] { didSet { if switchedOff != oldValue { onChange(.devices) } } }
  private var onChange: (DesktopStateChange) -> Void = { _ in }

  init(_ environment: any SessionEnvironment, _ scheduler: any Scheduler, _ warnings: Warnings)
    throws(SystemError)
  {
    self.environment = environment
    self.warnings = warnings
    guard let instance = environment.variable("HYPRLAND_INSTANCE_SIGNATURE"),
      let runtime = environment.variable("XDG_RUNTIME_DIR")
    else { return }
    folder = "\(runtime)/hypr/\(instance)"
    eventStream = environment.connect(to: folder + "/.socket2.sock") { [unowned self] in
      read(&$0)
    } onClose: { _ in
    }
    guard eventStream != nil else { return }
    retry = try Retry(after: Self.retryDelays, scheduler) { [unowned self] in findClones() }
    deviceWatch = environment.watchInputDevices { [unowned self] in update() }
    update()
  }

  func start(onChange: @escaping (DesktopStateChange) -> Void) { self.onChange = onChange }

  func sendEvents(of node: TouchNode) -> SendEvents {
    switchedOff.contains(where: HyprlandDeviceName(forKernelName: node.name).matches) ? .disabled : .enabled
  }

  private func read(_ bytes: inout [UInt8]) {
    guard let end = bytes.lastIndex(of: UInt8(ascii: "\n")) else { return }
    let lines = bytes[..<end].split(separator: UInt8(ascii: "\n")).map { String(decoding: $0, as: UTF8.self) }
    let hasEvent = { (name: String) in lines.contains { $0.hasPrefix("\(name)>>") } }
    bytes.removeFirst(end + 1)
    for (name, isOn) in lines.compactMap(HyprlandDeviceScript.deviceSwitch) {
      if isOn { switchedOff.remove(name) } else { switchedOff.insert(name) }
    }
    if hasEvent("configreloaded") { (sentNames, switchedOff) = ([:], []) }
    // Hyprland sends `activelayout` when it opens the devices again after a switch of terminals.
    if hasEvent("configreloaded") || hasEvent("activelayout") { update() }
  }

  private func update() {
    retry?.reset()
    findClones()
  }

  private func findClones() {
    let nodes = environment.clones.map(\.clone)
    let clones = environment.touchNodes.filter { nodes.contains($0.sysname) }
    guard !clones.isEmpty else { return }
    send("j/devices") { [unowned self] answer in
      let devices = JSON(answer) ?? .null
      let pairs = clones.compactMap { Self.names(of: $0, among: devices) }
      if pairs.count < clones.count { retry?.schedule() }
      let names = sentNames.merging(pairs) { $1 }
      guard names != sentNames else { return }
      send(HyprlandDeviceScript.request(for: names)) { [unowned self] answer in
        sentNames = names
        let text = String(decoding: answer, as: UTF8.self)
        let warning =
          "Hyprland's settings for a single device may miss its clone (\(text)); if they do, repeat them for "
          + names.values.sorted().joined(separator: " and ")
        warnings.set("Hyprland's device settings", text == "ok" ? nil : warning)
      }
    }
  }

  /// Sends a request, and abandons the previous one, whose answer would be out of date.
  private func send(_ text: String, then handle: @escaping ([UInt8]) -> Void) {
    request = environment.connect(to: folder + "/.socket.sock", onBytes: { _ in }, onClose: handle)
    request?.send(Array(text.utf8))
  }

  /// Returns Hyprland's names for a clone and its original, given Hyprland's answer to `j/devices`. The result
  /// is nil unless exactly two devices of that kind share the name, because the answer tells no event nodes.
  private static func names(of clone: TouchNode, among devices: JSON) -> (String, String)? {
    let names = devices[clone.isPad ? "mice" : "touch"].items.compactMap { $0["name"].text }
      .filter(HyprlandDeviceName(forKernelName: clone.name).matches)
    // The shorter name is the one that the device has without gestured, whichever device has it now.
    let sorted = names.sorted { ($0.count, $0) < ($1.count, $1) }
    return sorted.count == 2 ? (sorted[0], sorted[1]) : nil
  }
}
