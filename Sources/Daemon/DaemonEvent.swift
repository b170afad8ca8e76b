import Config
import Engine
import Gestures
import Lights
import Linux
import Multitouch

/// A device's path in sysfs, which the kernel never gives to another.
package typealias DeviceID = String
package typealias ClientID = Int

/// Something that happened outside, or the result of an `Effect`.
package enum DaemonEvent {
  case start
  /// The daemon's `deadline` has come.
  case deadline
  /// The process is about to be stopped, as by Ctrl-Z, or has been continued.
  case pause(Bool)
  case terminate
  case configRead(Config, isRequested: Bool)
  case settingsChecked(SettingsCheck.Outcome)
  /// A line for each problem of the config file.
  case configRejected([String])

  case devicesListed([UdevRecord])
  case deviceAppeared(UdevRecord)
  case device(DeviceID, DeviceEvent)
  /// Lights or uinput may have come or gone.
  case hardwareChanged(isUinput: Bool)
  /// udev's events were lost.
  case newsLost

  case lightsListed([Light])
  case keyboardProvided(fault: String?)
  case completed(Order.Result)

  case seat(SeatEvent)
  /// True before the machine sleeps, and false after.
  case sleep(Bool)
  case rotationSensed(ScreenRotation)

  case client(ClientID, ClientEvent)
  /// A part that the daemon can do without did not start.
  case partFailed(String)
}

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
  /// The device could not be watched, read or grabbed.
  case nodeFailed(SystemError)
}

package enum SeatEvent {
  case sessionChanged(Seat.Session?)
  case busConnected
  case busLost
  case lockMayHaveChanged
  /// Nil if logind gave no answer.
  case lockHint(session: String, isLocked: Bool?)
}

package enum ClientEvent {
  case connected(user: UInt32)
  case line(ArraySlice<UInt8>)
  case closed
}
