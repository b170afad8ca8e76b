import Wire

/// Provides the focused window and the outputs that any Wayland compositor reports over its own socket.
final class WaylandState: DesktopStateSource {
  private(set) var focus: FocusedWindow?
  private(set) var outputs: [DisplayOutput] = []
  private let hardware: any HardwareAccess

  init(_ hardware: any HardwareAccess) { self.hardware = hardware }

  func start(onChange: @escaping (DesktopStateChange) -> Void) {
    hardware.followCompositor { [unowned self] focus, outputs in
      self.focus = focus
      self.outputs = outputs
      onChange(.focus)
      onChange(.outputs)
    }
  }
}
