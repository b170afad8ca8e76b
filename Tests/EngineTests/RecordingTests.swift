import CLinux
import Config
import Formats
import Gestures
import Multitouch
import TestSupport
import Testing

private let events = Hardware.pad.events(.row(landing: [0, 0, 0], until: 150, velocity: .heading(0)))
private let header = Hardware.pad.description.evemu
private let body = events.map(\.evemu).joined()

private func replay(_ text: String) throws -> Outcome {
  let recording = try Recording(LineReader(bytes: Array(text.utf8)))
  var events: [InputEvent] = []
  try recording.play { events.append($0) }
  return Outcome(events, on: try #require(recording.description))
}

@Test func evemuIsReadAsItIsReallySaved() throws {
  let expected = try replay(header + body).levels
  #expect(!expected.isEmpty)
  let forms: [String] = [
    "\u{feff}" + header + body, (header + body).replacing("\n", with: "\r\n"),
    (header + body).replacing("\n", with: "\r"),
    header + "\n# note\n" + body.replacing("\n", with: "\t# EV_ABS\n"),
    header + body.replacing("E: 0.", with: "E: 1452275983."),
    String((header + body).dropLast()),
  ]
  for text in forms { #expect(try replay(text).levels == expected) }
  let twice = try replay(header + body + header + body)
  #expect(twice.claims == 2 && twice.desktop.faults == [])
}

@Test func aRecordingThatWasCopiedFromATerminalPlays() throws {
  let record = libinputRecord(Hardware.pad.description, events)
  let menu = """
    user@host:~$ sudo libinput record
    [sudo] password for user:
    Available devices:
    /dev/input/event7:\tTest pad
    Select the device event number: 7
    Recording to 'stdout'.

    """
  let forms = [
    menu + record, menu + record + "^C\nuser@host:~$ ", record + "^Cuser@host:~$ ls\n  a: [b\n",
    "```\n" + record.dropLast() + "^C\n```\n", (menu + record + "^C  # idle\n").replacing("\n", with: "\r\n"),
  ]
  for text in forms { #expect(try replay(text).levels == replay(record).levels) }
  #expect(
    throws: RecordingError(
      line: 7, "events follow this line, which libinput record did not write; delete it, or undo its wrapping"
    )
  ) {
    try replay(record.replacing("    name:", with: "wrapped\n    name:"))
  }
}

private let badRecordings: [(String, String)] = [
  ("\(header)E: 0.000000 0003 00", "cut off"), ("\(header)E: 0.000000 0003 0035 51", "cut off"),
  ("\(header)E: 0.0 3 35 x\n", "expected an event"), ("\(header)\(body)N: Other\n", "a second device"),
  ("{\"a\": 1}\n", "expected an evemu line"),
  (String(repeating: "#", count: LineReader.lineLimit + 1), "limit of 65536"),
  (String(libinputRecord(Hardware.pad.description, events).dropLast(5)), "cut off"),
  ("devices:\n- \(String(repeating: "[", count: 20))", "limit of 16"),
]

@Test(arguments: badRecordings)
func aBadRecordingGivesItsLineAndCause(text: String, cause: String) throws {
  do {
    _ = try replay(text)
    Issue.record("it was read")
  } catch let error as RecordingError {
    #expect(error.message.contains(cause) && error.line == text.split(separator: "\n").count, "\(error)")
  }
}

@Test func protocolAIsRecognizedButNotHidden() {
  var device = Hardware.screen.description
  (device.axes[ABS_MT_SLOT], device.axes[ABS_MT_TRACKING_ID]) = (nil, nil)
  var lists: [InputEvent] = []
  for (index, frame) in [Finger].row(landing: [0, 0, 0], until: 300, velocity: .heading(0)).frames
    .enumerated()
  {
    for contact in index.isMultiple(of: 2) ? frame.contacts : frame.contacts.reversed() {
      lists.append(
        InputEvent(at: frame.time, EV_ABS, ABS_MT_POSITION_X, Int32(contact.position.x * 20)))
      lists.append(
        InputEvent(at: frame.time, EV_ABS, ABS_MT_POSITION_Y, Int32(contact.position.y * 20)))
      lists.append(InputEvent(at: frame.time, EV_SYN, SYN_MT_REPORT, 0))
    }
    lists.append(.report(at: frame.time))
  }
  let outcome = Outcome(lists, on: device)
  #expect(outcome.levels.last ?? 0 > 500 && outcome.forwarded == lists)
}

@Test func pensMiceAndIgnoredDevicesAreLeftAlone() throws {
  var (pen, mouse) = (Hardware.screen.description, Hardware.pad.description)
  pen.codes[EV_KEY]?.insert(BTN_TOOL_PEN)
  mouse.codes[EV_KEY] = [BTN_LEFT]
  for device in [pen, mouse] { #expect(Outcome(events, on: device).forwarded == events) }
  #expect(
    Outcome(events, on: Hardware.pad.description, settings: try Settings(toml: "input.ignore = [\"test *\"]"))
      .claims == 0)
}

@Test func anEventHasTheKernelsLayout() {
  let raw = unsafeBitCast(InputEvent(at: Instant(microseconds: 7_000_009), 3, 0x35, -2), to: input_event.self)
  #expect(
    [raw.time.tv_sec, raw.time.tv_usec, Int(raw.type), Int(raw.code), Int(raw.value)] == [7, 9, 3, 0x35, -2])
}

@Test func aCloneDeclaresTheAxesThatItsOriginalForgot() {
  var device = Hardware.pad.description
  device.axes[ABS_MT_TRACKING_ID] = nil
  #expect(Outcome(events, on: device).desktop.faults == [])
}

@Test func aClockThatRestartsWithoutEndDoesNotHangAFade() throws {
  let restarts = (0..<20).flatMap { _ in
    [0, 1 << 60].map { InputEvent.report(at: Instant(microseconds: $0)) }
  }
  let tap = Hardware.pad.events(.row(landing: [0, 0, 0], until: 70))
  let settings = try Settings(toml: "[gesture.t]\ntype = \"tap\"\nfingers = 3\naction = \"toggle\"")
  #expect(Outcome(restarts + tap, on: Hardware.pad.description, settings: settings).levels.last == 10)
}

@Test func aCodeThatNoKernelHasIsLeftOut() throws {
  var device = Hardware.pad.description
  device.codes[EV_KEY]?.insert(2722)
  device.properties.insert(2722)
  let recording = try Recording(LineReader(bytes: Array(libinputRecord(device, events).utf8)))
  #expect(recording.description == Hardware.pad.description)
}
