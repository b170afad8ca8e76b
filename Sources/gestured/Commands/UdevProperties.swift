import Linux

/// For udev's rule. A device that is no clone gets nothing.
func udevProperties(_ arguments: Arguments) {
  let (udev, output) = (Udev(), Output())
  guard let clone = arguments.operands.first.flatMap({ udev.record(at: "/sys" + $0) }) else { return }
  for line in Clone.properties(for: clone, among: udev.eventNodes) { output.print(line) }
}
