import CEventCodes
import Config
import Engine
import Formats
import Gestures
import Linux
import Multitouch
import Replay
import Text
import Wire

/// What the fuzzer and the seeded tests both run. Each takes any bytes, and returns what went wrong.
package enum Fuzz: String, CaseIterable, Sendable {
  case events, recording, config, socket

  private static let settings = ["", Settings.everyGesture, Settings.sharedFingers].map { toml in
    fixture { try Settings(toml: toml) }
  }

  package func faults(in bytes: [UInt8]) -> [String] {
    switch self {
    case .events: Self.play(bytes)
    case .recording: Self.replay(bytes)
    case .config: Self.load(bytes) + Self.layer(bytes)
    case .socket: [false, true].flatMap { Self.serve(bytes, mayPressKeys: $0) }
    }
  }

  /// Valid inputs, to be mutated.
  package var seeds: [[UInt8]] {
    switch self {
    case .events:
      func drag(fingers: UInt8, rest: UInt8) -> [UInt8] {
        var bytes: [UInt8] = []
        for slot in 0..<fingers { bytes += [0, slot, 1, slot + 1, 3, 128] }
        bytes += [6, 1, 12, 3, 15, rest]
        for _ in 0..<12 {
          for slot in 0..<fingers { bytes += [0, slot, 3, 140] }
          bytes += [12, 3]
        }
        return bytes
      }
      return (UInt8(0)..<12).map { [$0] + drag(fingers: 3, rest: $0 < 8 ? 0 : 8) }
        + (UInt8(8)..<12).map { [$0] + drag(fingers: 4, rest: 0) }
    case .recording:
      let events = Hardware.pad.events(.row(landing: [0, 0, 0], until: 70, velocity: .heading(0)))
      return [
        Hardware.pad.description.evemu + events.map(\.evemu).joined(),
        libinputRecord(Hardware.pad.description, events),
      ].map { Array($0.utf8) }
    case .config:
      let device =
        "[input]\nignore = [\"x*\"]\n[backlight]\nmin = \"5%\"\n[device.a]\nkind = \"touchpad\"\n[device.a.gesture.brightness]\naction = \"toggle\"\non = 80\n"
      return [
        Settings.everyGesture, Settings.sharedFingers,
        "[input]\nremember = \"all\"\n[gesture.brightness]\naction = \"keys\"\nhold = \"alt\"\nkeys = \"ctrl+wheel-up\"\nreverse_keys = [\"XF86Back\", \"middle-click\"]\nrepeat = 1\n"
          + Settings.table("s", "swipe", fingers: 3, "direction = \"left\"\ndistance = 20\nwhen = \"lifted\""),
        device + Settings.table("t", "tap", fingers: 3, "waits_for = [\"brightness\"]"),
        Self.personalFile,
      ].map { Array($0.utf8) }
    case .socket: return Self.conversations
    }
  }

  /// After a byte that picks the device and the bindings, each pair of bytes is one event.
  private static func play(_ bytes: [UInt8]) -> [String] {
    guard let first = bytes.first else { return [] }
    var (events, time) = ([InputEvent](), Instant.zero)
    var behindAt = Set<Int>()
    var (slot, positions) = (0, [Int: Int32]())
    for index in stride(from: 1, to: bytes.count - 1, by: 2) {
      let (kind, byte, value) = (Int(bytes[index] % 16), bytes[index + 1], Int32(bytes[index + 1]))
      let extreme: Int32 = [.min, .max, -1, 0][Int(byte % 4)]
      func add(_ type: EventCode, _ code: EventCode, _ value: Int32) {
        events.append(InputEvent(at: time, type, code, value))
      }
      switch kind {
      case 0:
        slot = Int(byte % 12)
        add(EV_ABS, ABS_MT_SLOT, Int32(slot))
      case 1: add(EV_ABS, ABS_MT_TRACKING_ID, value < 128 ? value : -1)
      case 2, 3:
        positions[slot * 4 + kind, default: 800] += value - 128
        add(
          EV_ABS, kind == 2 ? ABS_MT_POSITION_X : ABS_MT_POSITION_Y,
          positions[slot * 4 + kind] ?? 0)
      case 4: add(EV_ABS, byte < 128 ? ABS_MT_TOOL_TYPE : ABS_MT_DISTANCE, value % 3)
      case 5: add(EV_KEY, EventCodes.fingerCounts[Int(byte / 2 % 5)], value % 2)
      case 6: add(EV_KEY, BTN_TOUCH, value % 2)
      case 7: add(EV_KEY, byte < 128 ? BTN_LEFT : BTN_0, value % 2)
      case 8: add(EV_ABS, EventCode(byte / 4), extreme)
      case 9: add(EventCode(byte % 4), EventCode(byte) * 3, extreme)
      case 10: add(EV_SYN, EventCode(byte % 4), 0)
      case 11: add(EV_ABS, EventCode(byte % 2), value * 8)
      default:
        time = time + .milliseconds(kind == 15 ? Int(byte) * 50 : Int(byte))
        if kind == 14 { behindAt.insert(events.count) }
        events.append(.report(at: time))
      }
    }
    let device = Hardware.all[Int(first % 4)].description
    return Outcome(
      events, on: device, settings: settings[Int(first / 4) % settings.count], behindAt: behindAt
    )
    .desktop.faults + recordings(of: events, on: device).flatMap { Outcome($0, on: device).desktop.faults }
  }

  private static func replay(_ bytes: [UInt8]) -> [String] {
    guard let recording = try? Recording(LineReader(bytes: bytes)), let device = recording.description else {
      return []
    }
    var events: [InputEvent] = []
    try? recording.play { events.append($0) }
    var (isGrabbed, timeline): (Bool, Timeline?) = (false, nil)
    let outcome = Outcome(events, on: device) {
      (isGrabbed, timeline) = ($0.device?.traits.source == .grabbed, Timeline(of: $0))
    }
    for event in outcome.forwarded { timeline?.add(forwarded: event) }
    let copy = try? Recording(LineReader(bytes: Array(device.evemu.utf8))).description
    return (isGrabbed ? outcome.desktop.faults : []) + (timeline.map { markupFaults(in: $0.svg) } ?? [])
      + (copy?.axes ?? [:] == device.axes ? [] : ["the description does not read back"])
  }

  /// Holds a picture to XML's rules: tags that nest, and no text that could pass for markup.
  private static func markupFaults(in svg: String) -> [String] {
    var open: [String] = []
    for piece in svg.unicodeScalars.split(separator: "<") {
      let parts = piece.split(separator: ">", omittingEmptySubsequences: false).map { String($0) }
      guard parts.count == 2, parts[0].count(where: { $0 == "'" }).isMultiple(of: 2) else {
        return ["a broken tag"]
      }
      let references = parts[1].utf8.split(separator: UInt8(ascii: "&"), omittingEmptySubsequences: false)
        .dropFirst()
      guard
        references.allSatisfy({ text in ["lt;", "gt;", "amp;"].contains { text.starts(with: $0.utf8) } }),
        parts[1].unicodeScalars.allSatisfy({ $0 >= " " || $0 == "\n" })
      else { return ["unescaped text"] }
      if parts[0].contains("nan") || parts[0].contains("inf") { return ["a coordinate that is no number"] }
      let name = String(parts[0].prefix { $0 != " " })
      if name.hasPrefix("/") {
        guard open.popLast() == String(name.dropFirst()) else { return ["tags that do not nest"] }
      } else if !parts[0].hasSuffix("/") {
        open.append(name)
      }
    }
    return open.isEmpty ? [] : ["an open tag"]
  }

  private static func load(_ bytes: [UInt8]) -> [String] {
    _ = try? AgentConfig(ConfigFile.parse(bytes))
    _ = Redactor([("a", "USER")]).redact(toml: String(decoding: bytes, as: UTF8.self))
    _ = SubscribeRequest(line: Array("1 page:".utf8) + bytes)
    do {
      let config = try ConfigFile.config(from: ConfigFile.parse(bytes))
      let settings = config.settings
      guard (try? Settings(toml: config.toml)) == settings else { return ["the settings do not read back"] }
      for binding in settings.defaults.bindings
      where !binding.explanation.hasPrefix("\(binding.summary): \(binding.action.name.word)") {
        return ["an explanation that does not name its action"]
      }
      let outcome = Outcome(
        Hardware.pad.events(.row(landing: [0, 0, 0], until: 100, velocity: .heading(180))),
        on: Hardware.pad.description, settings: settings)
      return outcome.desktop.faults
        + (outcome["level"].contains { $0["light"] == "backlight" && $0["value"] == "0" }
          ? ["a black screen"] : [])
    } catch { return error.problems.isEmpty ? ["a refusal without a cause"] : [] }
  }
}

/// Returns a value that the tests depend on, and stops the run if it cannot be made.
func fixture<Value>(_ make: () throws -> Value) -> Value {
  do { return try make() } catch { fatalError("A fixture is broken: \(error)") }
}

/// The same recording as `libinput record` would write it.
package func libinputRecord(_ device: DeviceDescription, _ events: [InputEvent]) -> String {
  var lines = [
    "# libinput record", "version: 1", "ndevices: 1", "devices:", "- node: /dev/input/event7", "  evdev:",
  ]
  lines += [
    "    name: \"\(device.name)\"", "    id: \(device.identity)", "    codes:", "      0: [0, 1, 3] # EV_SYN",
  ]
  lines += device.codes.map { "      \($0.key): \($0.value.sorted())" } + ["    absinfo:"]
  lines += device.axes.sorted { $0.key < $1.key }.map {
    "      \($0): \([$1.minimum, $1.maximum, $1.fuzz, $1.flat, $1.resolution])"
  }
  lines += [
    "    properties: \(device.properties.sorted())", "  udev:", "    properties:", "    - ID_INPUT=1",
    "  quirks:", "  events:",
  ]
  for (index, event) in events.enumerated() {
    if index == 0 || events[index - 1].isReport { lines.append("  - evdev:") }
    let time = event.time.microseconds
    lines.append(
      "    - [\(time / 1_000_000), \(time % 1_000_000), \(event.type), \(event.code), \(event.value)]")
  }
  return lines.joined(separator: "\n") + "\n"
}

private let fuzzTarget = environment("FUZZ_TARGET").flatMap(Fuzz.init)

/// libFuzzer's first call, which gives its corpus the seeds.
@_cdecl("LLVMFuzzerInitialize")
public func fuzzInitialize() -> Int32 {
  for (index, seed) in (fuzzTarget?.seeds ?? []).enumerated() {
    let file = environment("FUZZ_SEEDS").flatMap { try? Output(path: "\($0)/seed-\(index)") }
    file?.write { $0 += seed }
    file?.flush()
  }
  return 0
}

/// libFuzzer's entry point, for `Tests/Support/run-fuzzer`.
@_cdecl("LLVMFuzzerTestOneInput")
public func fuzzOneInput(_ start: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  let faults =
    fuzzTarget?.faults(in: Array(UnsafeBufferPointer(start: start, count: count))) ?? [
      "FUZZ_TARGET is not set"
    ]
  // A release build would drop the message of a `precondition`.
  guard faults.isEmpty else { fatalError("\(faults)") }
  return 0
}
