import Glibc

/// Unmaps the code and symbol tables of the program and its libraries. Much of them served only the loader
/// and the libraries' own set-up; the kernel maps the rest again from its cache when it is next used.
package func releaseStartupPages() {
  let maps = String(decoding: (try? Files.read("/proc/self/maps", limit: 1 << 16)) ?? [], as: UTF8.self)
  var lastPath: Substring = ""
  for fields in maps.split(separator: "\n").map({ $0.split(separator: " ") }) where fields.count > 5 {
    let (range, rights, path) = (fields[0], fields[1], fields[5])
    defer { lastPath = path }
    // A file's later read-only parts may hold relocations, which would be lost.
    let isUnwritten = rights == "r-xp" || rights == "r--p" && path != lastPath
    let bounds = range.split(separator: "-").compactMap { UInt($0, radix: 16) }
    guard isUnwritten, path.hasPrefix("/"), bounds.count == 2 else { continue }
    madvise(UnsafeMutableRawPointer(bitPattern: bounds[0]), Int(bounds[1] - bounds[0]), MADV_DONTNEED)
  }
}
