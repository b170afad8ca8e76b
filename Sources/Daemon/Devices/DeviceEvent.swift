import Engine
import Gestures
import Linux
import Multitouch

/// Something that happened to one touch device or switch, which the I/O layer reports to the daemon.
package enum DeviceEvent {
  case opened(DeviceTraits)
  /// The device could be opened, but cannot be used for the given reason.
  case unusable(String)
  case openFailed(SystemError)
  case switchOpenFailed
  case vanished

  /// Raw events were read from the device. `lastWrite` is the time at which its uinput clone was last
  /// written.
  case input(ArraySlice<InputEvent>, lastWrite: Instant)
  /// The device's clone was last written at this time. The event comes before a deadline, which may let out a frame.
  case written(at: Instant)
  case libinput(Libinput.Event)
  /// The device's state was queried. The events are one frame that reports every slot, axis and key.
  case snapshot([InputEvent])

  /// udev has finished processing the device's uinput clone. `defect` says what the desktop would get wrong
  /// about the clone, if anything.
  case cloneAnnounced(defect: String?)
  /// A pen was added or removed, so the clone needs other udev properties. The desktop reads those only once,
  /// so a new clone must be made.
  case pairingChanged
  case cloneFailed(SystemError)
  case grabbed(snapshot: [InputEvent])
  /// The device was not grabbed, because a contact, a button or a key is down.
  case grabDeferred(snapshot: [InputEvent])
  /// The device could not be watched, read or grabbed.
  case nodeFailed(SystemError)
}
