import Config

extension Outputs {
  /// The number of key presses that cover the volume's whole range, at GNOME's 6% for each press.
  private static let volumeSteps = 16.0

  func pressVolumeKeys(for event: ActionEvent) {
    let action = event.action
    let firings = action.firings(for: event, every: action.travel / Self.volumeSteps)
    let isDown = action.binding.kind.isContinuous ? firings < 0 : action.step < 0
    press(isDown ? .volumeDown : .volumeUp, times: abs(firings), for: event)
  }
}
