import Glibc
import Linux
import Text

extension Redactor {
  /// A redactor that masks the names and home folders of the calling user and the active session's user, and
  /// the serial numbers and owners' names of the input devices.
  static var forThisMachine: Redactor {
    var secrets: [(text: String, mask: String)] = []
    let users = [Process.user, Seat.session?.user, environment("SUDO_UID").flatMap { uid_t($0) }]
    for case let user? in users where user != 0 {
      guard let account = getpwuid(user)?.pointee else { continue }
      let fullName = String(nullable: account.pw_gecos)?.prefix { $0 != "," } ?? ""
      // Skip initials and other short names, because masking "A" would mask every "a" in the report.
      let names = fullName.split(separator: " ").filter { $0.count > 2 }.map(String.init)
      secrets += (names + [String(nullable: account.pw_name) ?? ""]).map { ($0, "USER") }
      if let home = String(nullable: account.pw_dir), home != "/" { secrets.append((home, "~")) }
    }
    for device in Files.names(in: "/sys/class/input").map({ "/sys/class/input/" + $0 }) {
      // Cheap devices have a serial number of "0" or "1", which is no secret and would match everywhere.
      if let serial = Files.line(device + "/uniq"), serial.count > 3 { secrets.append((serial, "SERIAL")) }
      if let owner = Files.line(device + "/name").flatMap(owner(inDeviceName:)) {
        secrets.append((owner, "USER"))
      }
    }
    return Redactor(secrets)
  }
}
