/// The version is declared only in debian/changelog, whose first line gives it in parentheses.
let version = String(
  decoding: PackageResources.changelog.split { "()".utf8.contains($0) }[1], as: UTF8.self)
