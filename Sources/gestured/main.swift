import Glibc
import Linux

do {
  let arguments = try Arguments(CommandLine.arguments.dropFirst())
  if arguments.has(.help) {
    Output().print(Arguments.help)
  } else if arguments.has(.version) {
    Output().print("gestured \(version)")
  } else {
    switch arguments.command {
    case .daemon: try arguments.has(.dryRun) ? dryRun(arguments) : runDaemon(arguments)
    case .replay: try replay(arguments)
    case .record: try record(arguments)
    case .demo: try demo(arguments)
    case .check: try check(arguments)
    case .describe: try describe(arguments)
    case .doctor: try doctor(arguments)
    case .report: try report(arguments)
    case .watch: try watch(arguments)
    case .agent: try runAgent(arguments)
    case .udevProperties: udevProperties(arguments)
    }
  }
} catch {
  let failure = error as? Failure ?? Failure(.system, "\(error)")
  for line in failure.lines { Log.writeNow(line) }
  exit(failure.status.rawValue)
}
