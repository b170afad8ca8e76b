import Engine

/// A `level` message.
struct Level: Equatable {
  let isKeyboard: Bool
  let isExternal: Bool
  let value: Int
  let maximum: Int
  let percent: Int
  let isFinal: Bool

  init?(_ message: Message) {
    guard let value = Int32(message["value"]), let maximum = Int32(message["max"]), maximum > 0,
      let percent = Int(message["percent"])
    else { return nil }
    (self.value, self.maximum, self.percent) = (Int(value), Int(maximum), percent)
    isKeyboard = message["light"] == Light.Kind.keyboard.rawValue
    isExternal = Light(name: message["name"], kind: .backlight, maximum: 0).isExternal
    isFinal = message["final"] == "true"
  }
}
