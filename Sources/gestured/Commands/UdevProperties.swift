import Linux

/// Runs `gestured udev-properties`, which gestured's udev rule calls to get the properties of a uinput clone.
/// The command prints nothing for any other device.
func udevProperties(_ arguments: Arguments) {
  let (udev, output) = (Udev(), Output())
  guard let clone = arguments.operands.first.flatMap({ udev.record(at: "/sys" + $0) }) else { return }
  for line in Clone.properties(for: clone, among: udev.eventNodes) { output.print(line) }
}
