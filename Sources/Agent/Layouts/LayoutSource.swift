/// Identifies the keyboard layout that the desktop applies to the service's virtual keyboard.
enum ActiveLayout: Equatable {
  /// The layout's index in the keymap that the desktop sends to applications.
  case index(Int)
  /// The layout's display name, such as `French`. On desktops where each keyboard has its own keymap,
  /// applications get the keymap of the keyboard that typed last, which may lack this layout.
  case named(String)
}

/// A way to learn from a Wayland desktop which keyboard layout is active.
protocol LayoutSource: AnyObject {
  /// The active layout, or nil while this desktop is not running or does not report a layout.
  var activeLayout: ActiveLayout? { get }

  /// Starts to follow the desktop, and calls `onChange` whenever `activeLayout` may have changed.
  func followLayout(onChange: @escaping () -> Void)
}
