import Formats
import Linux

/// The output files of a replay. No file is opened if any output would overwrite an input or another output.
struct ReplayOutputs {
  private(set) var forwarded: Output?
  private(set) var picture: Output?
  /// The stream for the replay's messages and events. This is standard output, or standard error if
  /// `--forwarded` or `--svg` writes to standard output.
  let messages: Output

  /// Opens the outputs. `recordings` are the paths of the input files, other than the config files, that must
  /// not be overwritten.
  init(_ arguments: Arguments, protecting recordings: [String]) throws(Failure) {
    let named = [Arguments.Option.forwarded, .svg].compactMap { option in
      arguments[option].map { (option, $0) }
    }
    let piped = named.count { $0.1 == "-" }
    guard piped < 2 else { throw Failure(.usage, "only one output can be -; name a file for the other") }
    let inputs = recordings + [ConfigSource(arguments).path] + [arguments[.userConfig]].compactMap { $0 }
    var taken = inputs.map { (FileIdentity($0 == "-" ? "/dev/stdin" : $0), "the input \($0)") }
    if piped == 0 { taken.append((FileIdentity("/dev/stdout"), "standard output")) }
    for (option, path) in named {
      guard let file = FileIdentity(path == "-" ? "/dev/stdout" : path) else { continue }
      if let (_, owner) = taken.first(where: { $0.0 == file }) {
        throw Failure(.usage, "--\(option.rawValue) would overwrite \(owner); name another file")
      }
      taken.append((file, "what --\(option.rawValue) writes"))
    }
    messages = piped == 0 ? .console : Output(isError: true)
    forwarded = try Self.create(arguments[.forwarded])
    picture = try Self.create(arguments[.svg])
  }

  private static func create(_ path: String?) throws(Failure) -> Output? {
    guard let path else { return nil }
    do { return path == "-" ? Output() : try Output(path: path) } catch {
      throw Failure(.cannotCreate, "\(error); check the folder")
    }
  }
}
