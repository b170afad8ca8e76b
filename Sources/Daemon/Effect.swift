import Config
import Engine
import Gestures
import Linux
import Multitouch
import Wire

/// Something for the host to do, in order. Results come back as events.
package enum Effect: Equatable {
  case listDevices
  case device(DeviceID, DeviceEffect)

  case listLights
  /// List the lights if a panel has gone on or off, which the kernel does not announce.
  case checkPanelPower
  /// Have a virtual keyboard with exactly these keys, and read the system's keyboard layout.
  case provideKeyboard(Set<Key>)
  case perform(OutputCommand)

  case connectBus
  /// Read the seat's session again, since logind does not announce that a desktop has started in it.
  case readSeat
  case askLock(session: String)
  case askRotation

  case send(Event, to: ClientID)
  case disconnect(ClientID)
  case socket(SocketEffect)
  case checkSettings(SettingsCheck)

  case log(Status)
  /// Show an event to the person who runs the daemon.
  case narrate(Event)
  /// The line for `systemctl status`.
  case summarize(String)
  /// Whether the watchdog must outlast a suspend.
  case stretchWatchdog(Bool)
  case exit
}

/// What keeps the socket's clients from loading the service.
package enum SocketEffect: Equatable {
  case setReading(Bool, of: ClientID)
  case setAccepting(Bool)
  /// Only root and this user may connect. Nil admits everybody.
  case restrict(to: UInt32?)
}

package enum DeviceEffect: Equatable {
  case open(UdevRecord)
  case close
  case openSwitch(UdevRecord)
  case closeSwitch
  case grab(GrabStep)
}

/// What can be done with an open touch device.
package enum GrabStep: Equatable {
  case makeClone
  /// Start to read raw events.
  case watch
  /// A grab in the middle of a touch would leave the desktop with a finger that never lifts.
  case grabIfIdle
  /// End the contacts that are stuck, for the desktop too, and then grab.
  case liftContactsAndGrab
  case snapshot
  case forward([InputEvent])
  /// Give up the grab, the watch and the clone.
  case release
}
