import Linux

extension Output {
  /// Standard output, set up so that a failed write ends the command, because nobody can read further output.
  static var console: Output {
    let output = Output()
    output.onFailure = { Failure(.cannotCreate, "\($0)").end() }
    return output
  }
}
