/// The name and ids of the service's uinput keyboard. The agent finds the keyboard by this name, and key
/// remappers can use the name or ids to exclude the keyboard.
package enum VirtualKeyboardIdentity {
  package static let name = "gestured keys"
  /// The bus is `BUS_VIRTUAL`. No authority assigns ids on that bus, so the vendor and product ids spell
  /// "gest" in ASCII.
  package static let bus: UInt16 = 0x06
  package static let vendor: UInt16 = 0x6765
  package static let product: UInt16 = 0x7374
}
