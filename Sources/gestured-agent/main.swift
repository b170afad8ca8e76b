// `gestured agent` executes this program. The agent is a separate binary so that only the agent links the
// desktop's libraries.

import Agent
import Config
import Formats
import Glibc
import Linux

let usage = """
  Usage: gestured-agent [--config FILE]
  Shows the level and runs commands in a desktop session, as `gestured agent` does. See gestured(1).
  """
let arguments = Array(CommandLine.arguments.dropFirst())
if arguments.contains("--help") || arguments.contains("-h") {
  print(usage)
  exit(EX_OK)
}
guard arguments.isEmpty || arguments.count == 2 && arguments[0] == "--config" else {
  Log.writeNow("gestured-agent: the only option is --config FILE; see gestured-agent --help")
  exit(EX_USAGE)
}
// An error in a file that was named ends the agent. An error in the default file does not, because nothing
// would restart the agent before the next login.
if let path = arguments.last {
  do { _ = try AgentConfig(ConfigFile.root(at: path, mayBeMissing: false)) } catch {
    for problem in error.problems { Log.writeNow(problem.text(in: path)) }
    exit(EX_CONFIG)
  }
}
do { try AgentHost.run(agentPath: arguments.last ?? ConfigFile.agentPath) } catch {
  Log.writeNow("gestured: \(error)")
  exit(EX_OSERR)
}
