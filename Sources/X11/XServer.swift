/// Access to the properties of an X server's windows and input devices. Tests supply a fake. A property
/// reads as empty if it is missing, or if its window or device no longer exists.
package protocol XServer: AnyObject {
  var root: UInt32 { get }
  var devices: [UInt16] { get }
  /// Whether the server is Xwayland, which sees only X11 windows and no Wayland windows.
  var isXwayland: Bool { get }
  /// The RandR outputs that are on, each with its picture's quarter turns counter-clockwise.
  var outputs: [(name: String, quarterTurns: Int)] { get }

  func atom(_ name: String) -> UInt32
  func property(_ name: String, of window: UInt32) -> [UInt8]
  func property(_ name: String, ofDevice device: UInt16) -> [UInt8]

  /// Returns a device's properties and its button map. Each later change of the button map causes an
  /// `extensionEvent`.
  func settings(ofDevice device: UInt16) -> [String: XDeviceSetting]

  /// Changes one of a device's settings, and returns whether the server accepted the value.
  func set(_ name: String, ofDevice device: UInt16, to setting: XDeviceSetting) -> Bool

  /// Sends the window manager a client message of this type about a window, with up to five values.
  func request(_ type: String, for window: UInt32, _ values: [UInt32])

  /// Requests an event whenever one of the window's properties changes. The event does not carry the new
  /// value.
  func watch(_ window: UInt32)

  /// Requests an `extensionEvent` whenever `outputs` may have changed.
  func watchOutputs()

  /// Whether an override-redirect window (one that bypasses the window manager) covers the whole screen,
  /// above every managed window. If so, the event `coveringWindowClosed` follows when that window is unmapped
  /// or destroyed.
  func findCoveringWindow() -> Bool
}

/// An event from the X server, reduced to the changes that the agent follows.
package enum XEvent: Equatable {
  /// The connection is ready for requests. This is always the first event.
  case opened
  /// A property of a watched window has changed. The value is the property's atom.
  case windowProperty(UInt32)
  /// An input device was added or removed, or one of its properties changed.
  case devices
  case coveringWindowClosed
  /// An extension, such as XKB or RandR, sent an event that this connection had selected.
  case extensionEvent
  case closed
}
