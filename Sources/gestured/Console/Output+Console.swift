import Linux
import Wire

extension Output {
  /// Standard output, set up so that a failed write ends the command, because nobody can read further output.
  static var console: Output {
    let output = Output()
    output.onFailure = { Failure(.cannotCreate, "\($0)").end() }
    return output
  }

  /// Prints one JSON object as a line of standard output.
  static func printJSON(_ event: String, _ addFields: (inout JSONObject) -> Void) {
    let output = console
    output.write { JSONObject.write(event, to: &$0, addFields) }
    output.flush()
  }
}
