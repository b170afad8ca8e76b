import Client
import Config
import Formats
import Linux

/// Runs an `Agent` in a real session, and connects the agent to the session bus, the service and the user's
/// config files.
package enum AgentHost {
  /// Runs until the display closes. `agentPath` is the agent's own config file.
  package static func run(agentPath: String) throws(SystemError) {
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
    var base = ConfigNode.empty
    func readFiles() {
      do throws(ConfigError) { base = try ConfigFile.agentRoot(at: agentPath) } catch {
        for problem in error.problems {
          Log.writeNow(problem.text(in: agentPath) + " (this edit is ignored)")
        }
      }
      agent.personal.load(personalPath) { () throws(ConfigError) in
        try PersonalFile(ConfigFile.root(at: personalPath, mayBeMissing: true), over: base)
      }
    }
    let watchers = [personalPath, agentPath].map { environment.watch(file: $0, onChange: readFiles) }
    readFiles()
    // Find out which desktop runs before connecting. A drag may already be under way, and its level would
    // otherwise go to a fallback indicator.
    try bus?.awaitOwners(on: loop)
    let client = try ServiceClient(agent.request, on: loop)
    client.onEvent = agent.handle
    client.onDisconnect = agent.noteDisconnection
    client.onLogMessage = Log.writeNow
    agent.send = { [weak client] in client?.send($0) }
    agent.onSettings = { [weak client, unowned agent] in client?.request = agent.request }
    let display = try DisplayWatch(environment, loop) {
      Log.writeNow("the display has closed, so the agent ends")
      loop.stop()
    }
    defer { withExtendedLifetime((client, watchers, display)) {} }
    try loop.run()
  }
}
