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

    .target(name: "TestSupport", dependencies: ["Engine", "LinuxIO"], path: "Tests/Support"),
    .target(name: "CAllocations", path: "Tests/CAllocations"),
    .executableTarget(
      name: "workbench", dependencies: ["TestSupport", "CAllocations"], path: "Tests/Workbench"),
    .testTarget(name: "GesturesTests", dependencies: ["Gestures", "TestSupport"]),
    .testTarget(name: "EngineTests", dependencies: ["Engine", "TestSupport"]),
    .testTarget(name: "CommandTests", dependencies: ["gestured", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6],
  cxxLanguageStandard: .cxx17
)

for target in package.targets
where target.type != .system && !["CToml", "CAllocations"].contains(target.name) {
  target.swiftSettings = [.treatAllWarnings(as: .error)]
}
