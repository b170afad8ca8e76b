import Wire

/// Follows one desktop's focused window, its outputs, and which touch devices that desktop has disabled. A
/// source implements only what its desktop reports.
protocol DesktopStateSource: AnyObject {
  /// The focused window, or nil while this desktop is not running.
  var focus: FocusedWindow? { get }
  /// The outputs that show a picture. The list is empty while this desktop is not running.
  var outputs: [DisplayOutput] { get }

  func start(onChange: @escaping (DesktopStateChange) -> Void)
  func sendEvents(of node: TouchNode) -> SendEvents
}

extension DesktopStateSource {
  var focus: FocusedWindow? { nil }
  var outputs: [DisplayOutput] { [] }

  func sendEvents(of node: TouchNode) -> SendEvents { .enabled }
}

/// The part of the desktop's state that may have changed. Adding or removing any input device counts as
/// `devices`, because a new mouse can disable a touchpad.
enum DesktopStateChange { case focus, devices, outputs }

/// libinput's "send events" mode, which says whether a device is enabled, disabled, or disabled only while an
/// external mouse is connected.
enum SendEvents {
  case enabled, disabled, disabledBesideMouse

  init(isDisabled: Bool, besideMouse: Bool) {
    self = isDisabled ? .disabled : besideMouse ? .disabledBesideMouse : .enabled
  }

  /// Parses the mode's name in GNOME or sway. The two spellings differ only in their hyphens.
  init(word: String?) {
    self.init(isDisabled: word == "disabled", besideMouse: word?.hasSuffix("mouse") == true)
  }
}

/// The event node from which the desktop reads a touch device. If the service has grabbed the device, this is
/// the node of the device's uinput clone.
package struct TouchNode {
  /// The kernel's name for the node, such as `event7`.
  let sysname: String
  let name: String
  let isPad: Bool
  let isBuiltIn: Bool
  /// The calibration matrix that udev gives the device, as the text of `LIBINPUT_CALIBRATION_MATRIX`.
  let calibration: String?

  package init(_ sysname: String, name: String, isPad: Bool, isBuiltIn: Bool, calibration: String? = nil) {
    self.sysname = sysname
    self.name = name
    self.isPad = isPad
    self.isBuiltIn = isBuiltIn
    self.calibration = calibration
  }
}
