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
let named = arguments.last
let path = named ?? ConfigFile.agentPath
var config = AgentConfig()
do { config = try ConfigFile.agentConfig(at: path, mayBeMissing: named == nil) } catch {
  // Nothing would restart the agent before the next login. So if the default file has errors, the agent keeps
  // running and picks up the corrected file.
  let outcome = named == nil ? " (using the defaults)" : ""
  for problem in error.problems { Log.writeNow(problem.text(in: path) + outcome) }
  if named != nil { exit(EX_CONFIG) }
}
do { try AgentHost.run(with: config, from: path) } catch {
  Log.writeNow("gestured: \(error)")
  exit(EX_OSERR)
}
