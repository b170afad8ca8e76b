/// The keyboard layout that the machine was set up with, which a desktop uses unless its user chose another.
package enum SystemLayout {
  /// Debian's file, systemd's, and the one that systemd-localed wrote before version 253.
  private static let files = [
    "/etc/default/keyboard", "/etc/vconsole.conf", "/etc/X11/xorg.conf.d/00-keyboard.conf",
  ]
  /// The settings in those files, in lower case, and the value that each has on a plain US keyboard.
  private static let usValues = ["xkblayout": "us", "xkbvariant": "", "keymap": "us"]
  /// Bytes in a file. A real one has a few lines.
  private static let sizeLimit = 1 << 16

  /// Whether no file names any layout but plain US, which is also what every desktop takes when none is named.
  package static func isUS(root: String = "") -> Bool {
    files.allSatisfy { file in
      let text = String(decoding: (try? Files.read(root + file, limit: sizeLimit)) ?? [], as: UTF8.self)
      return text.lowercased().split(whereSeparator: \.isNewline).allSatisfy(allowsUS)
    }
  }

  /// Takes a line such as `xkblayout="fr"` or `option "xkblayout" "fr"`.
  private static func allowsUS(_ line: Substring) -> Bool {
    let words = line.prefix { $0 != "#" }.split { $0.isWhitespace || "=\"'".contains($0) }.drop {
      $0 == "option"
    }
    guard let name = words.first, let usValue = usValues[String(name)] else { return true }
    return words.dropFirst().allSatisfy { $0 == usValue }
  }
}
