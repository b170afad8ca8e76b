import Engine
import Gestures
import Linux
import Multitouch

/// Something that happened to one touch device or switch.
package enum DeviceEvent {
  case opened(DeviceTraits)
  /// It is open to us, but no use, for this reason.
  case unusable(String)
  case openFailed(SystemError)
  case switchOpenFailed
  case vanished

  /// Raw events, as they were read, and when the clone was last written.
  case input(ArraySlice<InputEvent>, lastWrite: Instant)
  case libinput(Libinput.Event)
  /// One frame that states everything about the device.
  case snapshot([InputEvent])

  /// udev has finished with the clone. The defect is what the desktop would get wrong about it.
  case cloneAnnounced(defect: String?)
  /// A pen came or went, so a clone needs another udev record, which the desktop reads only once.
  case pairingChanged
  case cloneFailed(SystemError)
  case grabbed(snapshot: [InputEvent])
  /// The device was not grabbed, because a contact, a button or a key is down.
  case grabDeferred(snapshot: [InputEvent])
  /// The device could not be watched, read or grabbed.
  case nodeFailed(SystemError)
}
