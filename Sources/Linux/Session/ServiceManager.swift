import CLinux
import Gestures
import Glibc
import Text

/// Sends the daemon's `sd_notify` messages to systemd. Outside a systemd service, the calls do nothing.
package enum ServiceManager {
  /// The time within which systemd expects each `notifyAlive`, or nil if the unit has no watchdog.
  package static var watchdog: Duration? {
    var microseconds: UInt64 = 0
    return sd_watchdog_enabled(0, &microseconds) > 0 ? .microseconds(microseconds) : nil
  }

  package static var isPresent: Bool { environment("NOTIFY_SOCKET") != nil }

  package static func notifyReady() { sd_notify(0, "READY=1") }
  package static func notifyReloading() {
    sd_notify(0, "RELOADING=1\nMONOTONIC_USEC=\(Instant.now.microseconds)")
  }
  package static func notifyAlive() { sd_notify(0, "WATCHDOG=1") }
  package static func notify(status: String) { sd_notify(0, "STATUS=" + status.printable) }
  package static func notify(watchdog: Duration) {
    sd_notify(0, "WATCHDOG_USEC=\(Int64(watchdog.seconds * 1e6))")
  }
}
