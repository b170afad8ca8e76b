import Config
import Formats
import Glibc
import Linux

/// Runs `gestured allow-keys`, which records or revokes an administrator's consent for a user's own gestures to press
/// keys. A user who is not root runs the command again through pkexec, which asks for an administrator's password.
func allowKeys(_ arguments: Arguments) throws {
  let isAllowed = !arguments.has(.revoke)
  // sudo and pkexec each name the user who ran them.
  let caller = Process.user == 0 ? environment("PKEXEC_UID") ?? environment("SUDO_UID") : nil
  let named = arguments.operands.first ?? caller ?? "\(Process.user)"
  guard let account = (getpwnam(named) ?? UInt32(named).flatMap(getpwuid))?.pointee else {
    throw Failure(.usage, "there is no user \"\(named.prefix(60))\"; give a login name, or none for yourself")
  }
  let (id, name) = (account.pw_uid, String(cString: account.pw_name))
  let policy = try ConfigSource(path: nil).load().settings.personalKeys
  guard policy == .ask || isAllowed == (policy == .always) else {
    throw Failure(
      .permission,
      "\(ConfigFile.systemPath) decides for everyone, with personal_keys = \"\(policy.rawValue)\"; an administrator can remove that line"
    )
  }
  if policy != .always, AllowedUsers.read().contains(id) != isAllowed {
    guard Process.user == 0 else {
      let words = ["allow-keys"] + (isAllowed ? [] : ["--revoke"]) + [name]
      let error = Process.become(["/usr/bin/pkexec", Files.resolve("/proc/self/exe") ?? "gestured"] + words)
      throw Failure(
        .unavailable, "\(error); install pkexec, or run sudo gestured \(words.joined(separator: " "))")
    }
    do { try AllowedUsers.set(id, named: name, isAllowed: isAllowed) } catch {
      throw Failure(.cannotCreate, "\(error); nothing was changed")
    }
  }
  ConsoleReporter().printLine("The gestures of \(name) may \(isAllowed ? "press keys" : "press no keys").")
}
