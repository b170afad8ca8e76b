/// The properties of an X server's windows and input devices, or a stand-in for them in a test. One that is
/// missing, or whose owner has gone, is empty.
package protocol XServer: AnyObject {
  var root: UInt32 { get }
  var devices: [UInt16] { get }
  /// Whether it is Xwayland, which sees only its own windows.
  var isXwayland: Bool { get }

  func atom(_ name: String) -> UInt32
  func property(_ name: String, of window: UInt32) -> [UInt8]
  func property(_ name: String, ofDevice device: UInt16) -> [UInt8]

  /// Asks for an event whenever one of the window's properties changes. It carries no value.
  func watch(_ window: UInt32)

  /// Whether a window that bypasses the window manager covers the whole screen, above every window that does not.
  /// If so, `coverChanged` follows when that window is hidden or destroyed.
  func findCover() -> Bool
}

package enum XEvent: Equatable {
  /// The first event, after which the server may be asked.
  case opened
  /// With the property's atom.
  case windowProperty(UInt32)
  /// One came or went, or had a property changed.
  case devices
  case coverChanged
  case closed
}
