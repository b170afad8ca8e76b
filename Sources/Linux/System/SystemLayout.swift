/// The keyboard layout that the machine was set up with, which a desktop uses unless its user chose another.
package enum SystemLayout {
  /// The files that name the system's layout: Debian's, systemd's, and the one that systemd-localed wrote
  /// before version 253.
  private static let files = [
    "/etc/default/keyboard", "/etc/vconsole.conf", "/etc/X11/xorg.conf.d/00-keyboard.conf",
  ]
  /// The names of the layout settings in lower case, each with the value that it has for a plain US keyboard.
  private static let usValues = ["xkblayout": "us", "xkbvariant": "", "keymap": "us"]
  /// The most bytes that are read from each file. A real file has only a few lines.
  private static let sizeLimit = 1 << 16

  /// Returns whether no file names a layout other than plain US. Every desktop also uses plain US when no
  /// layout is named.
  package static func isUS(root: String = "") -> Bool {
    files.allSatisfy { file in
      let text = String(decoding: (try? Files.read(root + file, limit: sizeLimit)) ?? [], as: UTF8.self)
      return text.lowercased().split(whereSeparator: \.isNewline).allSatisfy(allowsUS)
    }
  }

  /// Returns false if a line such as `xkblayout="fr"` or `option "xkblayout" "fr"` selects anything but plain
  /// US.
  private static func allowsUS(_ line: Substring) -> Bool {
    let words = line.prefix { $0 != "#" }.split { $0.isWhitespace || "=\"'".contains($0) }.drop {
      $0 == "option"
    }
    guard let name = words.first, let usValue = usValues[String(name)] else { return true }
    return words.dropFirst().allSatisfy { $0 == usValue }
  }
}
