import Config
import Engine
import Lights
import Linux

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
  /// The check of a personal file could not be started.
  case settingsCheckFailed(SystemError)
  /// A line for each problem of the config file.
  case configRejected([String])

  case devicesListed([UdevRecord])
  case deviceAppeared(UdevRecord)
  case device(DeviceID, DeviceEvent)
  /// Lights or uinput may have come or gone.
  case hardwareChanged(isUinput: Bool)
  /// udev's events were lost.
  case udevEventsLost

  case lightsListed([Light])
  case keyboardProvided(fault: String?)
  case systemLayoutRead(isUS: Bool)
  case completed(OutputCommand.Result)

  case seat(SeatEvent)
  /// True before the machine sleeps, and false after.
  case sleep(Bool)
  case rotationSensed(ScreenRotation)

  case client(ClientID, ClientEvent)
  /// A part that the daemon can do without did not start.
  case partFailed(String)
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
  /// Bytes came that do not complete a line.
  case partialLine
  case closed
}
