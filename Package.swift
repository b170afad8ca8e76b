// swift-tools-version: 6.2
import PackageDescription

let package = Package(
  name: "gestured",
  products: [
    .executable(name: "gestured", targets: ["gestured"]),
    .library(name: "Gestures", targets: ["Gestures"]),
  ],
  targets: [
    .target(name: "Gestures"),
    .target(name: "Multitouch", dependencies: ["Gestures"]),
    .target(name: "Engine", dependencies: ["Gestures", "Multitouch"]),
    .systemLibrary(name: "CLinux", pkgConfig: "libevdev"),
    .target(name: "CToml"),
    .target(name: "LinuxIO", dependencies: ["Gestures", "Multitouch", "Engine", "CLinux", "CToml"]),
    .executableTarget(name: "gestured", dependencies: ["Gestures", "Multitouch", "Engine", "LinuxIO"]),
  ],
  swiftLanguageModes: [.v6],
  cxxLanguageStandard: .cxx17
)

for target in package.targets where target.type != .system && target.name != "CToml" {
  target.swiftSettings = [.treatAllWarnings(as: .error)]
}
