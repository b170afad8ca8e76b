import Config
import Engine
import Gestures
import Linux
import Multitouch
import Wire

/// An I/O operation that the `Daemon` asks its host to perform. The host performs effects in order, and
/// returns their results as `DaemonEvent`s.
package enum Effect: Equatable {
  case listDevices
  case device(DeviceID, DeviceEffect)

  case listLights
  /// List the lights if a panel has gone on or off, which the kernel does not announce.
  case checkPanelPower
  /// Provide a virtual keyboard with exactly these keys, and read the system's keyboard layout.
  case provideKeyboard(Set<Key>)
  case perform(OutputCommand)

  case connectBus
  /// Read the seat's session again, since logind does not announce that a desktop has started in it.
  case readSeat
  case askLock(session: String)

  case send(Event, to: ClientID)
  case disconnect(ClientID)
  case socket(SocketEffect)
  case checkSettings(SettingsCheck)

  case log(Status)
  /// Show an event to the person who runs the daemon.
  case narrate(Event)
  /// Set the status line that `systemctl status` shows.
  case summarize(String)
  /// Lengthen systemd's watchdog timeout so that it outlasts a suspend (true), or restore the timeout
  /// (false).
  case stretchWatchdog(Bool)
  case exit
}

/// An operation that limits the load which the socket's clients can put on the service.
package enum SocketEffect: Equatable {
  case setReading(Bool, of: ClientID)
  case setAccepting(Bool)
  /// Let only root and this user connect. A nil user admits everybody.
  case restrict(to: UInt32?)
}

/// An operation on one touch device, or on a lid or tablet-mode switch.
package enum DeviceEffect: Equatable {
  case open(UdevRecord)
  case close
  case openSwitch(UdevRecord)
  case closeSwitch
  case grab(GrabStep)
}

/// An operation on an open touch device: a step in grabbing it, forwarding its events or releasing it.
package enum GrabStep: Equatable {
  case makeClone
  /// Start to read raw events.
  case watch
  /// Grab the device unless a finger is down. A grab in the middle of a touch would leave the desktop with a
  /// finger that never lifts.
  case grabIfIdle
  /// Lift the stuck contacts, so that the desktop sees them end too, and then grab the device.
  case liftContactsAndGrab
  case snapshot
  case forward([InputEvent])
  /// End the grab, stop reading raw events, and destroy the clone.
  case release
}
