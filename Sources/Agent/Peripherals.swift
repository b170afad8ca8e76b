import Lights
import Linux

/// The machine's monitors, and the user's sound server and keymap, or stand-ins for them in a test.
package protocol Peripherals: AnyObject {
  /// The I2C buses whose monitors have a backlight of the kernel's `ddcci` driver.
  var busesOfKernel: Set<Int> { get }

  /// Calls `onChange` whenever a monitor may have come or gone.
  func watchMonitors(onChange: @escaping () -> Void)

  /// Starts ddcutil. Until the result is released, `onExit` gets what it printed, or nil if it failed.
  func ddcutil(_ arguments: [String], onExit: @escaping (String?) -> Void) throws(SystemError) -> any Child

  /// Never waits, and never starts a server of its own. The connection lasts until it is released.
  func connectToSound(onNews: @escaping (SoundNews) -> Void) throws(SystemError) -> any SoundServer

  /// Calls `onChange` with each keymap of the display server until the result is released, and with the index of the
  /// active layout if the server gives it. Nil if no display server can be reached.
  func followKeymap(onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) -> AnyObject?
}

/// The real ones.
package final class MachinePeripherals: Peripherals {
  private let loop: EventLoop
  private let udev = Udev()

  package init(on loop: EventLoop) { self.loop = loop }

  /// The driver names a backlight after its bus.
  package var busesOfKernel: Set<Int> {
    Set(Sysfs().lights().filter { $0.route == .ddcci }.compactMap { Int($0.name.dropFirst("ddcci".count)) })
  }

  package func watchMonitors(onChange: @escaping () -> Void) {
    try? udev.monitor(["drm", "i2c-dev", "ddcci"], on: loop) { _ in onChange() }
  }

  package func ddcutil(_ arguments: [String], onExit: @escaping (String?) -> Void) throws(SystemError)
    -> any Child
  {
    try loop.launch(["ddcutil"] + arguments, reading: onExit)
  }

  package func connectToSound(onNews: @escaping (SoundNews) -> Void) throws(SystemError) -> any SoundServer {
    try PulseConnection(on: loop, onNews: onNews)
  }

  package func followKeymap(onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) -> AnyObject? {
    // A connection to Xwayland would start it.
    if environment("WAYLAND_DISPLAY") != nil, environment("XDG_SESSION_TYPE") != "x11" {
      return WaylandKeymap(on: loop) { onChange($0, nil) }
    }
    return X11Keymap(on: loop, onChange: onChange)
  }
}
