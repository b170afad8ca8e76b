/// The name under which Hyprland knows an input device, as its deviceNameToInternalString derives it.
package struct HyprlandDeviceName {
  /// The name of the first such device.
  package let first: String

  package init(forKernelName name: String) {
    first = name.map { " \n,".contains($0) ? "-" : $0.isASCII ? $0.lowercased() : String($0) }.joined()
  }

  /// Whether `name` is the first device's, or has the number that getNameForNewDevice adds for a later one.
  package func matches(_ name: String) -> Bool {
    name == first || name.hasPrefix(first + "-") && UInt(name.dropFirst(first.count + 1)) != nil
  }
}
