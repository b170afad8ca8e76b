import Text

/// The faults of particular machines that libinput allows for, and that gestures must allow for in the same way.
///
/// libinput has no public call that reads its quirks, so the few that matter are listed here. They are those of
/// libinput 1.31.
package struct Quirks: Equatable {
  /// Whether the firmware flags fingers as palms. libinput's `AttrEventCode=-ABS_MT_TOOL_TYPE`.
  package let hasFalsePalmFlag: Bool
  /// Whether the pad still points in tablet mode. libinput's `ModelTabletModeNoSuspend`.
  package let worksInTabletMode: Bool

  /// `machine` is the DMI modalias, which names the machine's maker, model and board.
  package init(of device: UdevRecord, on machine: String = Self.thisMachine) {
    func matches(_ name: String, on model: String) -> Bool {
      device.kind == .touchpad && device.name.matches(glob: name) && machine.matches(glob: model)
    }
    hasFalsePalmFlag =
      matches("Synaptics TM3288-011", on: "*:svnLENOVO:*:pvrThinkPadX1Carbon6th:*")
      || matches("* Touchpad", on: "*:svnLENOVO:*:pvrYogaSlim7Carbon13IAP7:*")
    // The HP OmniBook Ultra Flip 14.
    worksInTabletMode = matches("*", on: "*:svnHP:*:rn8CDE:*")
  }

  /// This machine's DMI modalias, or nothing if it has no DMI table.
  package static var thisMachine: String {
    String(decoding: (try? Files.read("/sys/class/dmi/id/modalias", limit: 4096)) ?? [], as: UTF8.self)
  }
}
