import Formats
import Linux

extension Doctor {
  /// Other programs that read gestures.
  private static let gestureReaders = [
    "inputactionsd", "touchegg", "fusuma", "libinput-gestures", "lisgd", "linux-3-finger-drag",
  ]
  /// The programs that hold input devices for the desktop, and gestured itself. They may keep an original open
  /// without its clone, for example for a session in the background, and lose nothing by that.
  private static let deviceKeepers = [
    "gestured", "systemd", "systemd-logind", "elogind", "elogind-daemon", "seatd",
  ]

  /// Names the programs that get no touches because they read a grabbed device and not its clone.
  mutating func checkOtherPrograms() {
    let numberPad = NumberPad(among: nodes)
    var named: Set<String> = []
    for clone in nodes {
      guard let original = nodes.first(where: { $0.sysname == Clone.original(of: clone) }) else { continue }
      let readers = processes.filter {
        $0.files.contains(original.node) && !$0.files.contains(clone.node) && !isPartOfDesktop($0)
      }.map(owner)
      for reader in readers {
        named.insert(reader.id)
        add(
          .problem, .rivals,
          "\(reader.program.prefix(60)) (process \(reader.id)) gets no touches, because it reads \(original.label) "
            + "and not gestured's copy of that device",
          fix: fix(for: reader.program, clone: clone), device: original.node)
      }
      // The driver may run as root, in which case an ordinary user cannot see what it has open.
      if let numberPad, numberPad.syspath == original.syspath,
        !readers.contains(where: { NumberPad.isDriver($0.program) })
      {
        add(
          .note, .rivals,
          "the number pad's driver (\(numberPad.driverFile)) gets no touches while suppress is true; "
            + "to use the number pad, set suppress = \"auto\"", device: original.node)
      }
    }
    for reader in processes where !named.contains(reader.id) && Self.gestureReaders.contains(reader.program) {
      add(
        .note, .rivals,
        "\(reader.program) (process \(reader.id)) reads gestures too. It misses those that gestured takes, and "
          + "all of them if it is set to read only the original device")
    }
    guard !findings.contains(where: { $0.topic == .rivals }) else { return }
    add(
      .ok, .rivals,
      Process.user == 0
        ? "no other program keeps a touch device for itself, or is cut off from one"
        : "none of your programs is cut off from a touch device; sudo gestured doctor checks the system's too"
    )
  }

  /// Returns whether a process is a display server or holds devices for one. Every display server that drives a
  /// screen has a graphics card's main node open, so those that are not known by name are found as well.
  private func isPartOfDesktop(_ process: RunningProcess) -> Bool {
    Self.deviceKeepers.contains(process.name) || DesktopAdvice(rawValue: process.name) != nil
      || process.files.contains { $0.hasPrefix("/dev/dri/card") }
  }

  /// Returns the program on whose behalf a process reads a device. libinput-gestures and fusuma read through a
  /// `libinput debug-events` that they start.
  private func owner(of process: RunningProcess) -> RunningProcess {
    let parent = process.parent
    return processes.first { $0.id == parent && Self.gestureReaders.contains($0.program) } ?? process
  }

  private func fix(for program: String, clone: UdevRecord) -> String {
    if NumberPad.isDriver(program) {
      return "sudoedit \(ConfigFile.systemPath)  # set suppress = \"auto\", or false if it is that already"
    }
    return program == "libinput-gestures"
      ? "add the line \"device all\" to your libinput-gestures.conf, and run libinput-gestures-setup restart"
      : "have it read \(clone.node), or every device, and restart it; or stop hiding gestures with "
        + "gestured config set input.suppress false"
  }
}
