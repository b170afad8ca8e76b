import Config
import Foundation
import Linux
import Multitouch
import Replay
import TestSupport
import Testing

/// Runs the built program as a user would.
func gestured(_ arguments: String...) throws -> (status: Int32, output: String, errors: String) {
  try gestured(arguments)
}

func gestured(_ arguments: [String], state: String? = nil) throws -> (
  status: Int32, output: String, errors: String
) {
  let (process, folder) = (Foundation.Process(), try Folder())
  let files = try ["out", "err"].map { try folder.write($0, []) }
  process.executableURL = URL(
    fileURLWithPath: (Files.resolve("/proc/self/exe") ?? "").parentPath + "/gestured")
  (process.arguments, process.environment) = (
    arguments, ["GESTURED_RUNTIME_DIR": folder.path, "XDG_STATE_HOME": state ?? folder.path]
  )
  (process.standardOutput, process.standardError) = (
    FileHandle(forWritingAtPath: files[0]), FileHandle(forWritingAtPath: files[1])
  )
  try process.run()
  process.waitUntilExit()
  let texts = try withExtendedLifetime(folder) {
    try files.map { try String(contentsOfFile: $0, encoding: .utf8) }
  }
  return (process.terminationStatus, texts[0], texts[1])
}

private struct Commands {
  let folder: Folder
  let drag: String
  let body = Demo.events.map(\.evemu).joined()

  init() throws {
    folder = try Folder()
    drag = try folder.write("drag.evemu", (Demo.device.evemu + body).utf8)
  }

  @Test func describeNamesEveryMemberOfAGroup() throws {
    for name in ["ddcci4", "ddcci5"] {
      for file in ["brightness", "max_brightness"] {
        try folder.write("class/backlight/\(name)/\(file)", "50".utf8)
      }
    }
    let tree = try gestured("describe", "--config", "/dev/null", "--sysfs", folder.path).output
    #expect(tree.contains("brightness on ddcci4, ddcci5"))
  }

  @Test func replayPrintsJSONAndWritesWhatTheDesktopGets() throws {
    let (forwarded, picture) = (folder.path + "/out.evemu", folder.path + "/out.svg")
    let result = try gestured(
      "replay", drag, "--json", "--config", "/dev/null", "--forwarded", forwarded, "--svg=" + picture)
    let objects = try result.output.split(separator: "\n").map {
      try JSONSerialization.jsonObject(with: Data($0.utf8)) as? [String: Any]
    }
    #expect(result.status == 0 && objects.contains { $0?["phase"] as? String == "began" })
    #expect(result.output.hasSuffix(try gestured("demo", "--json").output.suffix(70)))
    #expect(
      result.output.contains(#"{"event":"summary","claimed":1,"brightness_start":500,"brightness_end":"#))
    #expect(try gestured("replay", forwarded).output.contains("0 gestures recognized"))
    #expect(try String(contentsOfFile: picture, encoding: .utf8).contains(">active</text>"))
    #expect(try gestured("replay", drag, "--forwarded", drag).status == 64)
  }

  @Test func replayWritesTheChosenBacklightOfATree() throws {
    for (name, text) in ["max_brightness": "1000", "brightness": "100"] {
      for light in ["nvidia_0", "amdgpu_bl1"] {
        try folder.write("class/backlight/\(light)/\(name)", text.utf8)
      }
    }
    #expect(try gestured("replay", drag, "--sysfs", folder.path).status == 0)
    #expect(Int(Files.line(folder.path + "/class/backlight/amdgpu_bl1/brightness") ?? "") ?? 0 > 150)
    #expect(Files.line(folder.path + "/class/backlight/nvidia_0/brightness") == "100")
  }

  @Test func replayReportsNoLevelThatItCouldNotWrite() throws {
    try folder.write("class/backlight/panel/max_brightness", "1000".utf8)
    // A number that anyone can read, in a file that not even root can write to.
    try FileManager.default.createSymbolicLink(
      atPath: folder.path + "/class/backlight/panel/brightness", withDestinationPath: "/proc/self/oom_score")
    let result = try gestured("replay", drag, "--json", "--sysfs", folder.path)
    #expect(
      !result.output.contains(#""final":false"#)
        && (result.status == 73 || result.output.contains("no permission")))
  }

  @Test func aDescriptionMayBeInASecondFile() throws {
    let events = try folder.write("pad.event", body.utf8)
    let alone = try gestured("replay", events)
    #expect(
      alone.status == 65 && alone.errors.contains("pad.event:1: it has events but no device description"))
    #expect(try gestured("replay", events, "--description", drag).output.contains("1 gesture recognized"))
    let description = try folder.write("pad.prop", Demo.device.evemu.utf8)
    #expect(try gestured("replay", events).output.contains("1 gesture recognized"))
    #expect(try gestured("replay", description, events).output.contains("1 gesture recognized"))
  }

  @Test func failuresHaveTheirSysexitsCodes() throws {
    let bad = try folder.write("bad.toml", "[input]\nsupress = 1\n".utf8)
    for result in [
      try gestured("check", "--config", bad), try gestured("--config", bad),
      try gestured("replay", drag, "--config", bad),
    ] {
      #expect(
        result.status == 78 && result.output == "" && result.errors.hasPrefix(bad + ":2:1: unknown key"))
    }
    #expect(try gestured("replay", folder.path + "/none").status == 66)
    #expect(try gestured("replay", drag, "--sysfs", folder.path + "/none").status == 66)
    #expect(try gestured("record", folder.path + "/none").status == 66)
    #expect(try gestured("demo", "--svg", folder.path + "/none/out.svg").status == 73)
    #expect(try gestured("check", "--config", folder.path + "/none").status == 78)
    #expect(try gestured("replay", drag, "--forwarded", drag).status == 64)
    #expect(try gestured("replay").status == 64)
    #expect(try gestured("--config=/dev/null", "replay", "--", drag).status == 0)
    #expect(try gestured("--dryrun").errors.contains("did you mean \"--dry-run\"?"))
    #expect(try gestured("--version").output.hasPrefix("gestured 1."))
  }

  @Test func checkTakesEitherFileAsAPlainArgument() throws {
    let service = try gestured("check", try folder.write("a.toml", "backlight.max = 90".utf8))
    #expect(
      service.output.contains("going up, across its range in 60 mm") && service.output.contains("1% to 90%"))
    let agent = try gestured("check", try folder.write("b.toml", "command.x.run = [\"echo\", \"a b\"]".utf8))
    #expect(agent.status == 0 && agent.output.contains("x: runs echo 'a b'"))
    let bad = try gestured("check", try folder.write("agent.toml", "indicater = \"none\"".utf8))
    #expect(bad.status == 78 && bad.errors.contains("did you mean \"indicator\"?"))
  }

  @Test func checkAndReplayTakeAPersonalFile() throws {
    let system = try folder.write("system.toml", "backlight.max = 90".utf8)
    let mine = try folder.write(
      "mine.toml", "\u{feff}[gesture.brightness]\r\ntravel = 80\r\nexcept_in = [\"*krita\"]".utf8)
    let checked = try gestured("check", "--config", system, "--user-config", mine)
    #expect(checked.output.contains("80 mm, except in *krita") && checked.output.contains("1% to 90%"))
    let replay = {
      try gestured("replay", drag, "--config", system, "--user-config", mine, "--app", $0).output
    }
    #expect(try replay("foot").contains("1 gesture recognized"))
    #expect(
      try replay("org.kde.Krita").contains("inactive because except_in names the application in focus\n0 g"))
    try folder.write("mine.toml", "\nbacklight.max = 95".utf8)
    let refused = try gestured("check", "--config", system, "--user-config", mine)
    #expect(refused.status == 78 && refused.errors.hasPrefix(mine + ":2:11: backlight.max: "))
    #expect(try gestured("check", "--user-config", folder.path + "/none").status == 78)
  }

  @Test func pauseNeedsADurationAndAService() throws {
    #expect(
      try ["soon", "0", "-5m", "400d", "30m"].map { try gestured("pause", $0).status } == [
        64, 64, 64, 64, 69,
      ])
  }

  @Test func replayHasALineForEachTouchUnlessItIsVerbose() throws {
    let config = try folder.write("tap.toml", Settings.table("t", "tap", fingers: 3).utf8)
    let brief = try gestured("replay", drag, "--config", config).output
    #expect(
      brief.contains("brightness: gesture recognized on Demo touchpad (the touch began at 0.000 s)")
        && !brief.contains("not recognized"))
    #expect(
      try gestured("replay", drag, "--config", config, "--verbose").output.contains("t: not recognized"))
    #expect(try !gestured("replay", drag, "--json").output.contains(#""touch""#))
  }

  @Test(arguments: ["--config", "--user-config"])
  func aNamedFileNeedOnlyBeReadableByWhoeverNamedIt(option: String) throws {
    let result = try gestured("replay", drag, option, folder.path + "/none.toml")
    #expect(result.status == 78 && result.errors.contains("readable by you"))
  }

  @Test func reportWorksWithoutAService() throws {
    let archive = try folder.write("report.tar.gz", [])
    chmod(archive, 0o644)
    let result = try gestured("report", archive)
    #expect(try FileManager.default.attributesOfItem(atPath: archive)[.posixPermissions] as? Int == 0o600)
    #expect(result.status == 0 && result.output.contains("no touches: the service is not running"))
    let versions = try Linux.Process.output(of: ["tar", "-xzOf", archive, "versions.txt"])
    #expect(versions.bytes.starts(with: "gestured: 1.".utf8))
    #expect(try gestured("report", folder.path + "/none/report.tar.gz").status == 73)
  }

  @Test func checkShowsACommandsEmptyArgument() throws {
    let file = try folder.write("agent.toml", #"command.say.run = ["echo", "", "x"]"#.utf8)
    #expect(try gestured("check", file).output.contains("echo '' x"))
  }

  @Test func aPadsRotationIsOnlyWhatItsOwnTableSays() throws {
    let file = try folder.write("turned.toml", "input.rotation = 180\ndevice.pad.kind = \"touchpad\"".utf8)
    let result = try gestured(
      "config", "get", "device.pad.rotation", "--config", file, "--user-config", "/dev/null")
    #expect(result.output == "0\n")
  }

  @Test func checkWarnsAndDescribeDrawsTheTree() throws {
    let config = try folder.write("tap.toml", Settings.table("click", "tap", fingers: 1).utf8)
    let result = try gestured("check", "--config", config)
    #expect(result.status == 0 && result.errors.contains("300 ms"))
    #expect(try gestured("describe", "--config", config).output.contains("waits for click"))
  }
}
