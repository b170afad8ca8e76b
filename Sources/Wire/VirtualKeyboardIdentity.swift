/// How the service's virtual keyboard presents itself. The agent finds it by its name, and remappers can exclude it.
package enum VirtualKeyboardIdentity {
  package static let name = "gestured keys"
  /// `BUS_VIRTUAL`. On that bus nobody assigns the ids, which spell "gest" in ASCII.
  package static let bus: UInt16 = 0x06
  package static let vendor: UInt16 = 0x6765
  package static let product: UInt16 = 0x7374
}
