import Text

/// The hardware quirks of particular machines that libinput works around, and that gestured must work around
/// in the same way.
///
/// libinput has no public function that reads its quirks, so the few that matter are listed here. They are
/// taken from libinput 1.31.
package struct Quirks: Equatable {
  /// Whether the firmware reports fingers as palms. libinput's quirk is `AttrEventCode=-ABS_MT_TOOL_TYPE`.
  package let hasFalsePalmFlag: Bool
  /// Whether the touchpad stays in use in tablet mode. libinput's quirk is `ModelTabletModeNoSuspend`.
  package let worksInTabletMode: Bool

  /// Looks up the quirks of a device. `machine` is the DMI modalias, which names the machine's maker, model
  /// and board.
  package init(of device: UdevRecord, on machine: String = Self.thisMachine) {
    func matches(_ name: String, on model: String) -> Bool {
      device.kind == .touchpad && device.name.matches(glob: name) && machine.matches(glob: model)
    }
    hasFalsePalmFlag =
      matches("Synaptics TM3288-011", on: "*:svnLENOVO:*:pvrThinkPadX1Carbon6th:*")
      || matches("* Touchpad", on: "*:svnLENOVO:*:pvrYogaSlim7Carbon13IAP7:*")
    // This board is that of the HP OmniBook Ultra Flip 14.
    worksInTabletMode = matches("*", on: "*:svnHP:*:rn8CDE:*")
  }

  /// This machine's DMI modalias, or an empty string if the machine has no DMI table.
  package static var thisMachine: String {
    String(decoding: (try? Files.read("/sys/class/dmi/id/modalias", limit: 4096)) ?? [], as: UTF8.self)
  }
}
