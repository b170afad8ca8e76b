import Client
import Config
import Formats
import Linux

/// Runs an `Agent` in a real session: its bus, its connection to the service, and its config file.
package enum AgentHost {
  package static func run(with config: AgentConfig, from path: String) throws(SystemError) {
    let loop = try EventLoop()
    let bus = try? Bus(isSystem: false, on: loop)
    if bus == nil {
      Log.writeNow(
        "gestured: there is no session bus, so no level is shown; start the agent inside the desktop")
    }
    let agent = try Agent(
      bus: bus, scheduler: loop, launcher: loop, surroundings: UserSurroundings(on: loop), log: Log.writeNow)
    agent.apply(config)
    let client = try ServiceClient(agent.request, on: loop)
    client.onEvent = agent.handle
    agent.send = { [weak client] in client?.send($0) }
    let watcher = try? FileWatcher(path, on: loop) {
      do throws(ConfigError) {
        agent.apply(try ConfigFile.agentConfig(at: path, mayBeMissing: true))
        client.request = agent.request
      } catch {
        for problem in error.problems {
          Log.writeNow(problem.text(in: path) + " (keeping the last good settings)")
        }
      }
    }
    defer { withExtendedLifetime((client, watcher)) {} }
    try loop.run()
  }
}
