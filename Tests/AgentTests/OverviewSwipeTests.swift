import Gestures
import Linux
import Testing
import Wire

extension Session {
  /// The kinds of device of each line that said where the desktop needs three fingers.
  fileprivate var toldKinds: [Set<Surface.Kind>] {
    said.compactMap { if case .needsThreeFingers(let kinds) = $0 { kinds } else { nil } }
  }
}

@Test(
  arguments: [
    ("3.38.6", []), ("0.46.0", []), ("", []), ("40.0", [.touchpad, .touchscreen]),
    ("46.10", [.touchpad, .touchscreen]), ("47.alpha", [.touchscreen]), ("51.0", [.touchscreen]),
  ] as [(String, Set<Surface.Kind>)])
func gnomesVersionSaysWhereItNeedsThreeFingers(version: String, kinds: Set<Surface.Kind>) throws {
  let session = try Session(owning: ["org.gnome.Shell"]) {
    $0.objects["Shell"] = ["ShellVersion": .text(version)]
  }
  #expect(session.toldKinds.last ?? [] == kinds)
}

@Test func aShellThatIsStillStartingIsAskedAgain() throws {
  let session = try Session(owning: ["org.gnome.Shell"])
  session.wait(2000)
  session.objects["Shell"] = ["ShellVersion": .text("43.9")]
  session.wait(5000)
  #expect(session.toldKinds == [[.touchpad, .touchscreen]])
}

@Test func eachNewServiceHearsOfPlasmasScreenUntilKWinGoes() throws {
  let session = try Session(owning: ["org.kde.KWin"])
  session.agent?.handle(.invitation)
  session.owned = []
  session.wait(0)
  #expect(session.toldKinds == [[.touchscreen], [.touchscreen], []])
}
