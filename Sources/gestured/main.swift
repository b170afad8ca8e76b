import Linux

Process.reserveStandardDescriptors()
do {
  let arguments = try Arguments(CommandLine.arguments.dropFirst())
  if arguments.has(.help) {
    Output.console.print(arguments.helpText)
  } else if arguments.has(.version) {
    Output.console.print("gestured \(version)")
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
    case .config: try runConfig(arguments)
    case .pause: try pause(arguments)
    case .learn: try learn(arguments)
    case .allowKeys: try allowKeys(arguments)
    case .resume: try resume()
    case .udevProperties: udevProperties(arguments)
    }
  }
} catch {
  (error as? Failure ?? Failure(.system, "\(error)")).end()
}
