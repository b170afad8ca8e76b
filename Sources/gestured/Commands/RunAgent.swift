import Agent
import Config
import Formats
import Linux

func runAgent(_ arguments: Arguments) throws {
  let path = arguments[.config] ?? UserSurroundings.configFolder + "/gestured/agent.toml"
  var config = AgentConfig()
  do { config = try ConfigFile.agentConfig(at: path, mayBeMissing: !arguments.has(.config)) } catch {
    guard !arguments.has(.config) else { throw Failure(error, in: path) }
    // Nobody would start it again before the next login, so it stays to see the file mended.
    for problem in error.problems { Log.writeNow(problem.text(in: path) + " (using the defaults)") }
  }
  try AgentHost.run(with: config, from: path)
}
