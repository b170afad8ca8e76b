import Lights
import Linux
import Wire

/// The agent's access to external monitors, the user's sound server and the display server. Tests supply a
/// fake.
package protocol HardwareAccess: AnyObject {
  /// The I2C buses whose monitors already have a backlight device from the kernel's `ddcci` driver.
  var ddcciBuses: Set<Int> { get }

  /// Calls `onChange` whenever a monitor may have been connected or disconnected.
  func watchMonitors(onChange: @escaping () -> Void)

  /// Starts ddcutil. `onExit` receives the program's output, or nil if the program failed. Releasing the
  /// result cancels the callback.
  func ddcutil(_ arguments: [String], onExit: @escaping (String?) -> Void) throws(SystemError) -> any Child

  /// Connects to the sound server without blocking, and never spawns a server. The connection lasts until the
  /// result is released.
  func connectToSound(onEvent: @escaping (SoundServerEvent) -> Void) throws(SystemError) -> any SoundServer

  /// Calls `onChange` with each keymap of the display server until the result is released, and with the index
  /// of the active layout if the server provides one. Returns nil if no display server can be reached.
  func followKeymap(onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) -> AnyObject?

  /// Calls `onChange` whenever a Wayland compositor's focused window or outputs may have changed.
  func followCompositor(onChange: @escaping (FocusedWindow?, [DisplayOutput]) -> Void)
}

/// The `HardwareAccess` of a real machine, which uses udev, ddcutil, libpulse and the display server.
package final class SystemHardwareAccess: HardwareAccess {
  private let loop: EventLoop
  private let udev = Udev()
  /// The connection to the compositor, or nil in an X11 session.
  private let wayland: WaylandConnection?

  package init(on loop: EventLoop) {
    self.loop = loop
    let isWayland = environment("WAYLAND_DISPLAY") != nil && environment("XDG_SESSION_TYPE") != "x11"
    wayland = isWayland ? WaylandConnection(on: loop) : nil
  }

  /// The `ddcci` driver puts the bus number in each backlight's name, as in `ddcci4`.
  package var ddcciBuses: Set<Int> {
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

  package func connectToSound(onEvent: @escaping (SoundServerEvent) -> Void) throws(SystemError)
    -> any SoundServer
  {
    try PulseConnection(on: loop, onEvent: onEvent)
  }

  package func followKeymap(onChange: @escaping (Keymap?, _ activeIndex: Int?) -> Void) -> AnyObject? {
    // Use Wayland where the session has it, because connecting to `DISPLAY` would start Xwayland.
    guard let wayland else { return X11Keymap(on: loop, onChange: onChange) }
    return WaylandKeymap(wayland) { onChange($0, nil) }
  }

  package func followCompositor(onChange: @escaping (FocusedWindow?, [DisplayOutput]) -> Void) {
    guard let wayland else { return }
    let (windows, outputs) = (WaylandWindows(wayland), WaylandOutputs(wayland))
    wayland.onBatch = { onChange(windows.focus, outputs.all) }
  }
}
