import Multitouch

/// Blanks the lines that a terminal shows around the output of `libinput record`, so that a pasted recording
/// can be parsed. Those are the prompt, the menu of devices and the `^C`. No line is removed, so errors keep
/// their line numbers.
struct TerminalOutputFilter {
  /// The part of the pasted text that the current line is in.
  private enum Part {
    case before, header, devices
    /// The recording ended at this line, which `libinput record` did not write.
    case after(line: Int)
  }

  private var part = Part.before
  private var line = 0

  mutating func clean(_ text: ArraySlice<UInt8>) throws(RecordingError) -> ArraySlice<UInt8> {
    line += 1
    let interrupt = "^C".utf8
    var text = text
    while text.starts(with: interrupt) { text = text.dropFirst(interrupt.count) }
    if text.suffix(interrupt.count).elementsEqual(interrupt) { text = text.dropLast(interrupt.count) }
    switch part {
    case .before, .header:
      if text.starts(with: "version:".utf8) || text.starts(with: "ndevices:".utf8) { part = .header }
      if text.starts(with: "devices:".utf8) { part = .devices }
      if case .before = part { return [] }
    case .devices:
      guard let first = text.first, !" \t-#".utf8.contains(first) else { break }
      part = .after(line: line)
      return []
    case .after(let end):
      guard !text.drop(while: { $0 == UInt8(ascii: " ") }).starts(with: "- [".utf8) else {
        throw RecordingError(
          line: end,
          "events follow this line, which libinput record did not write; delete it, or undo its wrapping")
      }
      return []
    }
    return text
  }
}
