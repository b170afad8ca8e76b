import Config
import Engine
import Linux
import Wire

/// Decides which keys the virtual keyboard has and which layout its characters follow, and says which gestures are
/// inactive because of either, for lack of consent, or because the desktop lacks their action.
struct KeyboardMonitor {
  /// Whether the system's keyboard layout is US. If so, US is assumed whenever no agent reports a layout.
  var isSystemLayoutUS = true
  /// The layout that each agent last reported.
  private var layouts: [ClientID: KeyboardLayout] = [:]
  /// The keys that the host was last asked for.
  private var provided: Set<Key> = []
  private var isDue = true
  /// Whether any layout so far has had a letter in the number row. The flag stays set, so that switching
  /// layouts does not recreate the device each time.
  private var hasLetterInNumberRow = false
  private var agent: ClientID?

  mutating func note(_ layout: KeyboardLayout?, from client: ClientID) { layouts[client] = layout }

  /// Makes the next `update` request the keyboard even if its keys are the same, since the last attempt may
  /// have failed.
  mutating func invalidate() { isDue = true }

  /// Updates the layout and the mouse in `conditions`, and requests the virtual keyboard that they need.
  /// `devices` lists the machine's touchpads and touchscreens, and is nil until the host has listed them.
  mutating func update(
    _ conditions: inout Conditions, agents: SocketServer.Agents, devices: [UdevRecord]?,
    isConsole: Bool, _ context: inout EventContext
  ) {
    guard let devices else { return }
    let settings = context.engine.settings
    layouts = layouts.filter { agents.all.contains($0.key) }
    // A dry run has no agent and presses nothing, so it keeps the engine's US layout and its mouse.
    if !conditions.isDryRun {
      // A text console has the system's layout, whatever its user's desktop has.
      let reported = isConsole ? nil : agents.atSeat.compactMap { layouts[$0] }.last
      conditions.keyboardLayout = reported ?? (isSystemLayoutUS ? .us : nil)
      conditions.hasMouse = devices.contains { Self.allowsMouse($0, settings) }
    }
    let wanted = keys(for: settings, conditions)
    if wanted != provided { context.engine.releaseKeys() }
    // The host also reads the system's layout again, which matters when an agent has gone.
    if wanted != provided || isDue || agent != agents.atSeat.last {
      context.effects.append(.provideKeyboard(wanted))
    }
    provided = wanted
    agent = agents.atSeat.last
    isDue = false
    describe(.keys, conditions.consentFault(for:), &context)
    describe(.actions, agents.atSeat.isEmpty ? { _ in nil } : conditions.desktopFault(for:), &context)
    describe(.layout, conditions.layoutFault, &context)
    describe(.mouse, devices.isEmpty ? { _ in nil } : conditions.mouseFault, &context)
  }

  /// Returns whether `device` justifies a virtual mouse. On a machine with no tablet-mode switch, GNOME is in
  /// tablet mode only while there is no mouse or touchpad. So the virtual mouse exists only while a touchpad
  /// does, unless a touchscreen's own config table binds a mouse button or wheel.
  private static func allowsMouse(_ device: UdevRecord, _ settings: Settings) -> Bool {
    device.kind == .touchpad
      || !settings.ignores(device.name)
        && settings.table(for: device.name, kind: .touchscreen)?.ownMouseGestures.isEmpty == false
  }

  /// Returns the keys that the virtual keyboard needs. A character may be on any key after the next switch of
  /// layout, and the desktop would take a moment to open a new device, so every character key is included
  /// from the start. If only letters are bound, the number row is left out, because keyd treats a device that
  /// has both as a keyboard, and remaps it.
  private mutating func keys(for settings: Settings, _ conditions: Conditions) -> Set<Key> {
    let bound = conditions.keys(for: settings)
    var keys = bound.filter { $0.character == nil && (conditions.hasMouse || !$0.needsMouse) }
    let characters = bound.compactMap(\.character)
    guard !characters.isEmpty else { return keys }
    let areLetters = characters.allSatisfy { (UInt8(ascii: "a")...UInt8(ascii: "z")).contains($0) }
    if areLetters,
      characters.contains(where: { conditions.keyboardLayout?.keystrokes[$0]?.key.isInNumberRow == true })
    {
      hasLetterInNumberRow = true
    }
    keys.formUnion(
      KeyboardLayout.keys.filter { !$0.isInNumberRow || !areLetters || hasLetterInNumberRow }.map(Key.init))
    keys.insert(.shift)
    return keys
  }

  private func describe(_ topic: Status.Topic, _ fault: (Binding) -> String?, _ context: inout EventContext) {
    var namesByReason: [String: Set<String>] = [:]
    for binding in context.engine.settings.enabledBindings {
      if let reason = fault(binding) { namesByReason[reason, default: []].insert(binding.name) }
    }
    let sentences = namesByReason.map { reason, names in
      "\(names.sorted().joined(separator: ", ")) \(names.count == 1 ? "is" : "are") inactive: \(reason)"
    }.sorted()
    context.status[topic.rawValue] =
      sentences.isEmpty ? nil : Status(topic: topic, sentences.joined(separator: ". "))
  }
}
