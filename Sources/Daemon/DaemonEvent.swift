import Config
import Engine
import Lights
import Linux

/// Identifies a device by its path in sysfs, which the kernel never reuses for another device.
package typealias DeviceID = String
/// Identifies one connection to the service's socket.
package typealias ClientID = Int

/// An input to the `Daemon`: something that happened on the machine, or the result of an `Effect`.
package enum DaemonEvent {
  case start
  /// The time in `Daemon.deadline` has been reached.
  case deadline
  /// The process is about to be stopped, as by Ctrl-Z, or has been continued.
  case pause(Bool)
  case terminate
  case configRead(Config, isRequested: Bool)
  case settingsChecked(SettingsCheck.Outcome)
  /// The check of a personal file could not be started.
  case settingsCheckFailed(SystemError)
  /// The config file is invalid. The value has one line for each problem.
  case configRejected([String])

  case devicesListed([UdevRecord])
  case deviceAppeared(UdevRecord)
  /// The touchpad that an installed number pad driver reads has changed. The host says so before it lists or
  /// announces that touchpad.
  case numberPadFound(NumberPad?)
  case device(DeviceID, DeviceEvent)
  /// Lights or uinput may have come or gone.
  case hardwareChanged(isUinput: Bool)
  /// Some of udev's events were lost, so the hardware must be listed again.
  case udevEventsLost

  case lightsListed([Light])
  case keyboardProvided(fault: String?)
  case systemLayoutRead(isUS: Bool)
  case completed(OutputCommand.Result)

  case seat(SeatEvent)
  /// The value is true just before the machine suspends, and false after it resumes.
  case sleep(Bool)

  case client(ClientID, ClientEvent)
  /// An optional part of the service did not start. The value is the warning to show.
  case partFailed(String)

  /// Whether the event always calls for the engine's conditions to be recomputed. For the other events, the
  /// part that handles them decides.
  var changesConditions: Bool {
    switch self {
    case .pause, .terminate, .configRead, .settingsChecked, .settingsCheckFailed, .seat, .devicesListed,
      .numberPadFound, .lightsListed, .keyboardProvided, .device(_, .vanished):
      true
    case .deviceAppeared(let record): record.isTouchHardware
    default: false
    }
  }
}

/// A change in logind's active session, in that session's lock, in the connection to the system bus, or in what the
/// seat's users may do.
package enum SeatEvent {
  case sessionChanged(Seat.Session?)
  /// The record of the users whose own gestures may press keys has been read.
  case allowedUsersRead(Set<UInt32>)
  case busConnected
  case busLost
  case lockMayHaveChanged
  /// logind's `LockedHint` for a session. `isLocked` is nil if logind gave no answer.
  case lockHint(session: String, isLocked: Bool?)
}

/// Something that one client of the service's socket did.
package enum ClientEvent {
  case connected(user: UInt32)
  case line(ArraySlice<UInt8>)
  /// The client sent bytes that do not complete a line.
  case partialLine
  case closed
}
