import Client
import Config
import Formats
import Linux

/// Runs an `Agent` in a real session, and connects the agent to the session bus, the service and the user's
/// config files.
package enum AgentHost {
  package static func run(with config: AgentConfig, from path: String) throws(SystemError) {
    let loop = try EventLoop()
    let bus = try? Bus(isSystem: false, on: loop)
    if bus == nil {
      Log.writeNow(
        "gestured: there is no session bus, so no level is shown; start the agent inside the desktop")
    }
    let environment = UserSessionEnvironment(on: loop)
    let agent = try Agent(
      bus: bus, scheduler: loop, launcher: loop, environment: environment,
      hardware: SystemHardwareAccess(on: loop), log: Log.writeNow)
    let personalPath = ConfigFile.personalPath
    func readPersonalFile() {
      agent.personal.load(personalPath) { () throws(ConfigError) in
        try ConfigFile.personal(at: personalPath, mayBeMissing: true)
      }
    }
    let personalWatcher = environment.watch(file: personalPath, onChange: readPersonalFile)
    agent.personal.base = config
    readPersonalFile()
    // Find out which desktop runs before connecting. A drag may already be under way, and its level would
    // otherwise go to a fallback indicator.
    try bus?.awaitOwners(on: loop)
    let client = try ServiceClient(agent.request, on: loop)
    client.onEvent = agent.handle
    client.onLogMessage = Log.writeNow
    agent.send = { [weak client] in client?.send($0) }
    agent.onSettings = { [weak client, unowned agent] in client?.request = agent.request }
    let watcher = environment.watch(file: path) {
      do throws(ConfigError) {
        agent.personal.base = try ConfigFile.agentConfig(at: path, mayBeMissing: true)
      } catch {
        for problem in error.problems {
          Log.writeNow(problem.text(in: path) + " (keeping the last good settings)")
        }
      }
    }
    let display = try DisplayWatch(environment, loop) {
      Log.writeNow("the display has closed, so the agent ends")
      loop.stop()
    }
    defer { withExtendedLifetime((client, watcher, personalWatcher, display)) {} }
    try loop.run()
  }
}
