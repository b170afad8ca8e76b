import Formats
import Gestures
import Linux
import Multitouch
import Replay
import TestSupport
import Testing

/// The built program under a shell, in a folder that has a recording and is the service's too.
private struct Shell {
  let folder: Folder

  init() throws {
    folder = try Folder()
    let events = Demo.events.map(\.evemu)
    for (name, text) in [
      "drag": Demo.device.evemu + events.joined(), "bare.events": events.joined(),
      "bare.prop": Demo.device.evemu,
      // Its fingers are still down, and its clock runs on into the next.
      "half": Demo.device.evemu + Demo.events.filter { $0.time < ms(90) }.map(\.evemu).joined(),
    ] { try folder.write(name, text.utf8) }
  }

  /// All that the script printed, and last its status.
  func run(_ script: String) throws -> String {
    let bin = (Files.resolve("/proc/self/exe") ?? "").parentPath
    let setup =
      "cd \(folder.path); export PATH=\(bin):$PATH GESTURED_RUNTIME_DIR=$PWD XDG_CONFIG_HOME=$PWD; exec 2>&1"
    let clean = [
      "env", "-u", "DISPLAY", "-u", "SWAYSOCK", "-u", "XDG_RUNTIME_DIR", "-u", "DBUS_SESSION_BUS_ADDRESS",
    ]
    let result = try Linux.Process.output(of: clean + ["sh", "-c", "\(setup); \(script); echo status $?"])
    return String(decoding: result.bytes, as: UTF8.self)
  }

  /// Runs a script beside a service that greets each client with `lines`, and then stalls.
  func run(_ script: String, answering lines: String) throws -> String {
    let mock = """
      import socket, subprocess, sys, threading
      server, kept = socket.socket(socket.AF_UNIX), []
      server.bind("socket"); server.listen()
      def serve():
          while True:
              kept.append(server.accept()[0])
              kept[-1].recv(4096); kept[-1].sendall(open("lines", "rb").read())
      threading.Thread(target=serve, daemon=True).start()
      status = subprocess.call(sys.argv[1], shell=True)
      print(len(kept), "connections"); sys.exit(status)
      """
    try folder.write("mock.py", mock.utf8)
    try folder.write("lines", (#"{"event":"hello","version":1}"# + "\n" + lines + "\n").utf8)
    return try run("rm -f socket; python3 mock.py '\(script)'")
  }

  @Test func aUnitsOwnRuntimeFolderDoesNotHideTheService() throws {
    let output = try run("RUNTIME_DIRECTORY=/run/bar gestured describe", answering: #"{"event":"end"}"#)
    #expect(output.hasSuffix("1 connections\nstatus 0\n"))
  }

  @Test func doctorGivesTheServicesOwnChoiceOfLightAndAVerdict() throws {
    let answer = """
      {"event":"status","topic":"backlight","text":"its choice","working":true,"light":"backlight","lights":["x"]}
      {"event":"status","topic":"monitors","text":"a \\"fault\\"","problem":true}
      {"event":"end"}
      """
    let lines = try run("gestured doctor", answering: answer).split(separator: "\n")
    #expect(lines.contains("ok: its choice") && lines.contains("problem: a \"fault\""))
    let count = lines.count { $0.hasPrefix("problem: ") }
    #expect(lines[lines.count - 3].hasPrefix("\(count) problem") && lines.last == "status 69")

    let printed = try run("gestured doctor --json", answering: answer)
    let findings = printed.split(separator: "\n").dropLast(2).map { JSON($0.utf8) ?? .null }
    #expect(printed.hasSuffix("status 69\n") && findings.allSatisfy { $0["event"].text == "finding" })
    #expect(findings.count { $0["level"].text == "problem" && $0["fix"].text != nil } == count)
    #expect(findings.filter { $0["topic"].text == "monitors" }.map { $0["text"].text } == ["a \"fault\""])
  }

  @Test func doctorUsesColourOnlyOnATerminalThatWantsIt() throws {
    let onTerminal = #"python3 -c 'import pty; pty.spawn(["gestured", "doctor"])' < /dev/null"#
    #expect(try run("TERM=xterm NO_COLOR= " + onTerminal).contains("\u{1b}[1;31mproblem:\u{1b}[0m"))
    for script in ["TERM=xterm NO_COLOR=1 " + onTerminal, "TERM=xterm gestured doctor"] {
      let printed = try run(script)
      #expect(printed.contains("problem: ") && !printed.contains("\u{1b}"))
    }
  }

  @Test func aChangesCostIsPrintedAsJSON() throws {
    let printed = try run("gestured config set gesture.brightness.fingers 4 --json --config /dev/null")
    let finding = JSON(printed.utf8.prefix { $0 != UInt8(ascii: "\n") })
    #expect(finding?["level"].text == "note" && finding?["text"].text?.hasPrefix("brightness takes") == true)
  }

  @Test func theAgentsProgramKnowsItsOptions() throws {
    let help = try run("gestured-agent --help")
    #expect(help.hasPrefix("Usage: gestured-agent") && help.hasSuffix("status 0\n"))
    #expect(try run("gestured-agent --unknown").hasSuffix("status 64\n"))
    #expect(try run("gestured agent --config missing.toml").hasSuffix("status 78\n"))
  }

  @Test(arguments: [
    "replay - --forwarded drag < drag", "replay bare.events --svg bare.prop",
    "replay drag --svg new --forwarded ./new",
    "replay drag --forwarded link", "replay drag --svg - --forwarded -", "replay drag --svg half >> half",
  ]) func anOutputNeverTakesAnotherFile(command: String) throws {
    let listing = "cksum *"
    let before = try run("ln drag link; " + listing)
    #expect(try run("gestured " + command).hasSuffix("status 64\n") && run(listing) == before)
  }

  @Test(arguments: ["--version", "--help", "check", "describe", "demo", "replay drag --json", "config get"])
  func aFullDiskIsAFailure(command: String) throws {
    #expect(try run("gestured \(command) > /dev/full").hasSuffix("No space left on device\nstatus 73\n"))
  }

  @Test func aClosedOutputIsNotReplacedByThePicture() throws {
    #expect(try run("gestured demo --svg out >&-; echo $?; grep -c Demo: out").contains("73\n0\n"))
  }

  @Test func recordingsPlayOneAfterAnother() throws {
    for script in [
      "gestured replay half drag --forwarded out", "cat half drag | gestured replay - --forwarded out",
    ] {
      let printed = try run(script)
      #expect(printed.contains("brightness: gesture recognized"))
      var forwarded: [InputEvent] = []
      try Recording(LineReader(path: folder.path + "/out")).play { forwarded.append($0) }
      #expect(Observer(forwarded, of: Demo.device.clone(as: .touchpad)).faults == [])
    }
    #expect(try run("gestured replay drag drag drag").contains("3 gestures recognized"))
    #expect(try run("head -n 300 drag | cat - drag | gestured replay -").contains("2 gestures recognized"))
    let several = try run("sed s/Demo/Other/ drag > other; gestured replay drag other")
    #expect(several.contains("recognized on Demo") && several.contains("recognized on Other"))
  }

  @Test func anErrorInTheAgentsOwnFileStopsOnlyItsOwnCheck() throws {
    try folder.write("gestured/agent.toml", "indicator = 'bogus'".utf8)
    try folder.write("other.toml", "command.a.run = ['x']".utf8)
    #expect(try run("gestured config get gesture.brightness.fingers") == "3\nstatus 0\n")
    #expect(try run("gestured replay drag --user-config /dev/null").hasSuffix("status 0\n"))
    #expect(try run("gestured check other.toml").hasSuffix("  indicator: auto\n  a: runs x\nstatus 0\n"))
    #expect(try run("gestured check").contains("gestured/agent.toml:1:"))
    #expect(try run("gestured doctor").contains("gestured/agent.toml:1:"))
  }

  @Test func aDashIsStandardOutput() throws {
    let printed = try run("gestured replay drag --forwarded - 2> told | gestured replay -; cat told; ls ./-")
    #expect(
      printed.contains("0 gestures recognized") && printed.contains("1 gesture recognized")
        && printed.hasSuffix("2\n"))
  }

  @Test func lostEventsAreToldOf() throws {
    #expect(
      try run("echo E: 0.600000 0000 0003 0 | cat drag - | gestured replay -").contains("lost at 0.600 s"))
  }

  @Test func helpIsTheCommandsOwn() throws {
    let help = try run("gestured replay --help")
    #expect(
      try help.contains("--forwarded OUT") && !help.contains("doctor") && run("gestured help replay") == help)
    #expect(try run("gestured status").contains("gestured doctor says"))
  }

  @Test(arguments: ["fingers = 1", "fingers = 2", "fingers = 4", "fingers = 5\ndirection = \"horizontal\""])
  func theDemoPlaysTheConfiguredDrag(setting: String) throws {
    try folder.write("config", ("[gesture.brightness]\n" + setting).utf8)
    #expect(try run("gestured demo --config config").contains("1 gesture recognized"))
  }
}
