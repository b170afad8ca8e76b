import Linux

/// The state of the lid and tablet-mode switches. A machine may have several of each.
struct Switches {
  private var states: [DeviceID: (isLidClosed: Bool, isTabletMode: Bool)] = [:]

  var isLidClosed: Bool { states.values.contains { $0.isLidClosed } }
  var isTabletMode: Bool { states.values.contains { $0.isTabletMode } }
  var ids: [DeviceID] { Array(states.keys) }

  /// Adds the device if it is a new lid or tablet-mode switch, and returns whether to open it. A keyboard is
  /// never opened, even if it has such a switch.
  mutating func add(_ record: UdevRecord) -> Bool {
    guard record.has("ID_INPUT_SWITCH"), record.hasLidOrTabletSwitch, !record.has("ID_INPUT_KEYBOARD"),
      states[record.syspath] == nil
    else { return false }
    states[record.syspath] = (false, false)
    return true
  }

  /// Removes the device, and returns whether it was a known switch.
  mutating func remove(_ id: DeviceID) -> Bool { states.removeValue(forKey: id) != nil }

  mutating func set(_ id: DeviceID, isLidClosed: Bool) { states[id]?.isLidClosed = isLidClosed }

  mutating func set(_ id: DeviceID, isTabletMode: Bool) { states[id]?.isTabletMode = isTabletMode }
}
