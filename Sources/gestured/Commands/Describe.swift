import Client
import Daemon
import Engine
import Linux
import Replay
import Wire

/// Runs `gestured describe`, which prints the devices, recognizers and actions as a tree.
func describe(_ arguments: Arguments) throws {
  let console = ConsoleReporter()
  if !arguments.has(.config), !arguments.has(.sysfs),
    let events = try ServiceClient.ask(SubscribeRequest([.describe]))
  {
    guard !events.isEmpty else { throw Failure(.permission, ServiceClient.refusal) }
    console.printLine("gestured, as the service runs it")
    for case .tree(let text) in events { console.printLine("  " + text) }
    return
  }
  let source = ConfigSource(arguments)
  let config = try source.load()
  let host = try? DaemonHost(config, mode: .dryRun, sysfs: arguments.sysfs, on: EventLoop())
  try? host?.start()
  var lines = host?.daemon.hierarchy ?? []
  if host?.daemon.hasDevices != true {
    let lights = arguments.has(.sysfs) ? arguments.sysfs.lights() : Replay.virtualLights
    let example = Replay(Demo.device, settings: config.settings, lights: lights)
    let lightsNote = arguments.has(.sysfs) ? "" : " with a made-up backlight named \"virtual\""
    lines.append("\(Demo.device.name): an example\(lightsNote), because no touch device can be read here")
    lines += (example.device?.hierarchy ?? [example.unavailableReason ?? ""]).map { "  " + $0 }
  }
  console.printLine(
    "gestured, as it would run with \(Files.exists(source.path) ? source.path : "the defaults")")
  for line in lines { console.printLine("  " + line) }
}
