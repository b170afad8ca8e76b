import Engine
import Lights
import Linux

/// Lists, reads and writes the machine's lights. Each light has a thread of its own, since a driver may block
/// for seconds.
final class LightIO {
  /// One read or write of a light, for that light's worker thread. A nil level asks for a read.
  private typealias Job = (light: Light, level: Int?)

  /// The capacity of a worker's queue. A light has one job under way at a time, and the rest is room for the
  /// jobs of an earlier light with the same name.
  private static let jobLimit = 4

  private let sysfs: Sysfs
  private let upower: UPower
  private let isDryRun: Bool
  private let results: Mailbox<OutputCommand.Result>
  private var delivery: Watch?
  private var post: Post = { _ in }
  private var panels: [PanelPower] = []
  private var connectors: (all: Connectors, listedUse: Connectors.Use)?
  private var workers: [String: Worker<Job>] = [:]
  /// The keyboard lights that UPower sets, by name.
  private var upowerEndpoints: [String: Endpoint] = [:]
  /// The levels that a dry run would have set.
  private var dryRunLevels: [String: Int] = [:]

  init(_ sysfs: Sysfs, upower: UPower, isDryRun: Bool) throws(SystemError) {
    self.sysfs = sysfs
    self.upower = upower
    self.isDryRun = isDryRun
    results = try Mailbox()
  }

  func listen(on loop: EventLoop, _ post: @escaping Post) throws(SystemError) {
    self.post = post
    delivery = try results.deliver(on: loop) { post(.completed($0)) }
  }

  func list() {
    let all = Connectors(in: sysfs)
    connectors = (all, all.use)
    var lights = sysfs.lights { [isDryRun] in isDryRun || Files.isWritable($0) }
    routeThroughUPower(&lights)
    panels = lights.filter { $0.kind == .backlight }.map { PanelPower(of: $0, in: sysfs) }
    if !lights.contains(where: { $0.kind == .backlight && !$0.isExternal }) { connectors = nil }
    workers = workers.filter { name, _ in lights.contains { $0.name == name } }
    post(.lightsListed(lights))
  }

  func checkPanelPower() {
    let isRewired = connectors.map { $0.all.use != $0.listedUse } == true
    if isRewired || panels.contains(where: { $0.hasChanged }) { list() }
  }

  func read(_ light: Light) {
    if let level = dryRunLevels[light.name] { return post(.completed(.read(light, level: level))) }
    do { try worker(for: light).submit((light, nil)) } catch { post(.completed(.read(light, level: nil))) }
  }

  func write(_ level: Int, to light: Light) {
    if isDryRun {
      dryRunLevels[light.name] = level
      post(.completed(.wrote(light, level: level, fault: nil)))
    } else if let endpoint = upowerEndpoints[light.name] {
      upower.set(level, at: endpoint) { [post] in post(.completed(.wrote(light, level: level, fault: $0))) }
    } else {
      do { try worker(for: light).submit((light, level)) } catch {
        post(.completed(.wrote(light, level: level, fault: "\(error); is the machine short of memory?")))
      }
    }
  }

  /// Marks as usable the keyboard lights that the service may not write itself, but that UPower can set.
  private func routeThroughUPower(_ lights: inout [Light]) {
    upowerEndpoints = [:]
    guard upower.isPresent else { return }
    let keyboards = sysfs.upowerKeyboards.compactMap { name in lights.first { $0.name == name } }
    for (index, light) in lights.enumerated() where light.kind == .keyboard && light.isForbidden {
      upowerEndpoints[light.name] = upower.endpoint(for: light, among: keyboards)
      lights[index].isForbidden = false
      lights[index].fault =
        upowerEndpoints[light.name] == nil
        ? "this UPower sets only another keyboard light; name that one, or upgrade to UPower 1.91" : nil
    }
  }

  private func worker(for light: Light) throws(SystemError) -> Worker<Job> {
    if let worker = workers[light.name] { return worker }
    let worker = try Worker<Job>(capacity: Self.jobLimit) { [sysfs, results] light, level in
      guard let level else { return results.post(.read(light, level: sysfs.level(of: light))) }
      var fault: String?
      do throws(SystemError) { try sysfs.write(level, to: light) } catch {
        fault = "\(error); run gestured doctor"
      }
      results.post(.wrote(light, level: level, fault: fault))
    }
    workers[light.name] = worker
    return worker
  }
}
