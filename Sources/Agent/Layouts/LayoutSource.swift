/// A desktop's word on the layout in which it reads the virtual keyboard.
enum ActiveLayout: Equatable {
  /// Its place in the keymap that the desktop gives to applications.
  case index(Int)
  /// Its name for people, such as `French`. Where each keyboard has a keymap of its own, applications get that of
  /// the one that typed last, which may lack this layout.
  case named(String)
}

/// The part of a Wayland desktop's adapter that knows which layout is active.
protocol LayoutSource: AnyObject {
  /// Nil while this desktop does not run, or does not say.
  var activeLayout: ActiveLayout? { get }

  /// Starts to follow the desktop, and calls `onChange` whenever `activeLayout` may have changed.
  func followLayout(onChange: @escaping () -> Void)
}
