import Client
import Config
import Formats
import Linux
import Text

/// Runs `gestured report`, which writes an archive for a bug report with personal data masked.
func report(_ arguments: Arguments) throws {
  let path = arguments.operands.first ?? WallClock.text("gestured-report-%Y%m%d-%H%M%S.tar.gz")
  // Fetch the recorded touches first, before the user's next touches displace the one to be reported.
  var served: [(name: String, text: String)]? = []
  do { served = try ServiceFiles.fetch() } catch {
    Log.writeNow("gestured: \(error); going on without its files")
  }
  let program = Files.resolve("/proc/self/exe") ?? "gestured"
  var files: [(name: String, text: String)] = [("versions.txt", Versions.text)]
  for command in ["doctor", "describe"] {
    files.append((command + ".txt", capturedOutput(of: program, command) ?? ""))
  }
  files += served ?? []
  let config = try? ConfigSource(arguments).load()
  let remember = (config ?? Config()).settings.remember
  if served?.isEmpty != false, let config {
    files.append(("gestured.toml", "# The file's settings, since the service gave none.\n" + config.toml))
  }
  // Only some users may read the journal, but unlike the service's own log it also covers a service that has
  // crashed.
  let journal = capturedOutput(
    of: "journalctl", "--quiet", "--no-pager", "--no-hostname", "--output=short-monotonic", "--lines=200",
    "--unit=gestured.service")
  files.append(("journal.txt", journal ?? ""))

  let redactor = Redactor.forThisMachine
  files = files.filter { !$0.text.isEmpty }.map { name, text in
    if name.hasSuffix(".evemu") { return (name, redactor.redact(evemu: text)) }
    return (name, name.hasSuffix(".toml") ? redactor.redact(toml: text) : redactor.redact(text))
  }
  try Archive.write(files, to: path)

  let console = ConsoleReporter()
  console.printLine("Wrote \(path), with:")
  for file in files { console.printLine("  \(file.name): \(contents(of: file.name))") }
  if !files.contains(where: { $0.name.hasSuffix(".evemu") }) {
    console.printLine("It has no touches: \(whyNoTouches(served?.count)).")
  }
  if remember == .touchpads, Udev().eventNodes.contains(where: { $0.kind == .touchscreen }) {
    console.printLine(
      "The touchscreen's touches are left out, because they can show what was typed. An administrator can include "
        + "them with remember = \"all\".")
  }
  console.printLine("User names, serial numbers and Bluetooth addresses are left out. Nothing has been sent.")
}

private func contents(of file: String) -> String {
  switch file {
  case "versions.txt": "the versions of gestured, the kernel, libinput and the desktop"
  case "doctor.txt": "what gestured doctor says"
  case "describe.txt": "the devices and their gestures"
  case "gestured.toml": "the settings, without comments"
  case "log.txt": "the service's recent log"
  case "journal.txt": "the journal's last lines about the service"
  default: "a touch of three or more fingers, for gestured replay"
  }
}

private func whyNoTouches(_ servedFiles: Int?) -> String {
  guard let servedFiles else { return "the service is not running" }
  guard servedFiles > 0, Seat.session?.user == Process.user else {
    return "only the user at this machine's screen gets them; run it as that user, without sudo"
  }
  return "none is remembered. Make the gesture and run it again. Touches are kept only while gestures "
    + "are hidden from the desktop"
}
