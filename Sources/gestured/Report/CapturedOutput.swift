import Linux

/// Runs a program for at most 30 s and returns its standard output. The result is nil if the program prints
/// nothing or does not exist.
func capturedOutput(of words: String...) -> String? { capturedOutput(of: words) }

func capturedOutput(of words: [String]) -> String? {
  let bytes = (try? Process.output(of: ["timeout", "30"] + words))?.bytes ?? []
  return bytes.isEmpty ? nil : String(decoding: bytes, as: UTF8.self)
}
