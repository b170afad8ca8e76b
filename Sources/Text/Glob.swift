import Glibc

extension String {
  /// Matches as a shell does, in any letter case. A name with brackets in it also matches itself.
  package func matches(glob: String) -> Bool {
    self == glob || fnmatch(glob.lowercased(), lowercased(), 0) == 0
  }
}
