import Glibc

extension String {
  /// Returns whether the string matches a shell pattern, ignoring letter case. A string also matches an
  /// identical pattern, so that a name with brackets needs no escaping.
  package func matches(glob: String) -> Bool {
    self == glob || fnmatch(glob.lowercased(), lowercased(), 0) == 0
  }
}
