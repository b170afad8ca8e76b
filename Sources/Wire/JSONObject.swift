import Text

/// Writes one JSON object as a line, straight into a reused buffer.
package struct JSONObject {
  private var bytes: [UInt8] = []

  /// Appends `{"event":EVENT,…}` and a line break to `output`.
  package static func write(
    _ event: String, to output: inout [UInt8], _ addFields: (inout JSONObject) -> Void
  ) {
    var object = JSONObject()
    swap(&object.bytes, &output)
    object.append("{\"event\":")
    object.quote(event)
    addFields(&object)
    object.append("}\n")
    swap(&object.bytes, &output)
  }

  package mutating func add(_ key: StaticString, _ text: String) {
    open(key)
    quote(text)
  }

  package mutating func add(_ key: StaticString, _ texts: [String]) {
    open(key)
    append("[")
    for (index, text) in texts.enumerated() {
      if index > 0 { append(",") }
      quote(text)
    }
    append("]")
  }

  package mutating func add(_ key: StaticString, _ flag: Bool) {
    open(key)
    append(flag ? "true" : "false")
  }

  package mutating func add(_ key: StaticString, _ number: Int?) {
    open(key)
    guard let number else { return append("null") }
    if number < 0 { append("-") }
    append(digits: UInt64(number.magnitude))
  }

  /// Adds a number with three decimals.
  mutating func add(_ key: StaticString, _ number: Double) {
    open(key)
    let thousandths = Int64(exactly: (number * 1000).rounded()) ?? 0
    if thousandths < 0 { append("-") }
    append(digits: thousandths.magnitude / 1000)
    append(".")
    append(digits: thousandths.magnitude % 1000, width: 3)
  }

  private mutating func open(_ key: StaticString) {
    append(",\"")
    append(key)
    append("\":")
  }

  private mutating func append(_ text: StaticString) { text.withUTF8Buffer { bytes.append(contentsOf: $0) } }

  private mutating func append(digits number: UInt64, width: Int = 1, radix: UInt64 = 10) {
    if number >= radix || width > 1 { append(digits: number / radix, width: width - 1, radix: radix) }
    let digit = UInt8(number % radix)
    bytes.append(digit < 10 ? UInt8(ascii: "0") + digit : UInt8(ascii: "a") + digit - 10)
  }

  /// Appends the text in quotes. More characters are escaped than JSON demands, so that the line is also
  /// harmless in a terminal.
  private mutating func quote(_ text: String) {
    append("\"")
    for scalar in text.unicodeScalars {
      if scalar.isControl {
        append("\\u")
        append(digits: UInt64(scalar.value), width: 4, radix: 16)
        continue
      }
      if scalar == "\"" || scalar == "\\" { append("\\") }
      UTF8.encode(scalar) { bytes.append($0) }
    }
    append("\"")
  }
}
