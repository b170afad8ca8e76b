import Engine
import Glibc
import LinuxIO

func runAgent(_ arguments: Arguments) throws {
  let folder = environment("XDG_CONFIG_HOME") ?? (environment("HOME") ?? "") + "/.config"
  let path = arguments[.config] ?? folder + "/gestured/agent.toml"
  var config = AgentConfig()
  do { config = try ConfigFile.agentConfig(at: path, mayBeMissing: !arguments.has(.config)) } catch {
    guard !arguments.has(.config) else { throw Failure(error, in: path) }
    // Nobody would start it again before the next login, so it stays to see the file mended.
    for problem in error.problems { Log.writeNow(problem.text(in: path) + " (using the defaults)") }
  }
  let (loop, board) = (try EventLoop(), StatusBoard())
  board.listeners.append { Log.writeNow($0.text) }
  let bus = Bus(isSystem: false, on: loop)
  let children = Children(board: board)
  let indicator = Indicator(bus: bus, children: children, on: loop)
  let slider = bus.map(DesktopSlider.init)
  let commands = CommandRunner(children: children, board: board)
  if bus == nil {
    Log.writeNow(
      "gestured: there is no session bus, so no level is shown; start the agent inside the desktop")
  }

  let client = ServiceClient(Interests([.level], commands: Set(config.commands.keys)), on: loop) { message in
    switch message.event {
    case "hello": Log.writeNow("connected to the service")
    case "command": commands.run(message)
    case "level":
      guard let level = Level(message) else { return }
      indicator.show(level)
      if level.isFinal, !level.isKeyboard { slider?.move(to: level) }
    default: break
    }
  }
  func apply(_ config: AgentConfig) {
    (indicator.choice, commands.table) = (config.indicator, config.commands)
    client.interests.commands = Set(config.commands.keys)
    Log.writeNow("settings: indicator \(config.indicator.rawValue), \(config.commands.count) commands")
  }
  apply(config)
  let watcher = try? FileWatcher(path, on: loop) {
    do throws(ConfigError) { apply(try ConfigFile.agentConfig(at: path, mayBeMissing: true)) } catch {
      for problem in error.problems {
        Log.writeNow(problem.text(in: path) + " (keeping the last good settings)")
      }
    }
  }
  let signals = try loop.onSignals([SIGCHLD]) { _ in children.reap() }
  withExtendedLifetime((client, watcher, signals)) { loop.run() }
}
