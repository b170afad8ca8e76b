// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "gestured",
  products: [
    .executable(name: "gestured", targets: ["gestured"]),
    .executable(name: "gestured-agent", targets: ["gestured-agent"]),
    .library(name: "Gestures", targets: ["Gestures"]),
  ],
  targets: [
    // Pure: no I/O, clock or threads.
    .target(name: "Gestures"),
    .target(name: "Text"),
    .systemLibrary(name: "CEventCodes"),
    .target(name: "Wire", dependencies: ["Gestures", "Text", "CEventCodes"]),
    .target(name: "Multitouch", dependencies: ["Gestures", "Text", "CEventCodes"]),
    .target(name: "Lights", dependencies: ["Gestures", "Text"]),
    .target(name: "Config", dependencies: ["Lights", "CEventCodes"]),
    .target(name: "Engine", dependencies: ["Config", "Multitouch", "Wire"]),
    .target(name: "Replay", dependencies: ["Engine"]),

    .systemLibrary(name: "CLinux", pkgConfig: "libevdev"),
    .target(name: "CToml"),
    .target(name: "Linux", dependencies: ["Multitouch", "Lights", "Wire", "CLinux"]),
    .target(name: "Formats", dependencies: ["Config", "Linux", "CToml"]),
    .target(name: "Client", dependencies: ["Formats"]),
    .target(name: "Daemon", dependencies: ["Engine", "Formats"]),
    .executableTarget(
      name: "gestured", dependencies: ["Client", "Daemon", "Replay"],
      resources: [.embedInCode("../../debian/changelog")]),

    // Only these link a desktop's libraries.
    .systemLibrary(name: "CPulse"),
    .systemLibrary(name: "CXcb"),
    .target(name: "X11", dependencies: ["Linux", "CXcb"]),
    .systemLibrary(name: "CXkb"),
    .systemLibrary(name: "CWayland"),
    .target(name: "Agent", dependencies: ["Client", "CPulse", "CWayland", "CXkb", "X11"]),
    .executableTarget(name: "gestured-agent", dependencies: ["Agent"]),

    .target(
      name: "TestSupport", dependencies: ["Replay", "Daemon"], path: "Tests/Support", exclude: ["run-fuzzer"]),
    .target(name: "CAllocations", path: "Tests/CAllocations"),
    .executableTarget(
      name: "workbench", dependencies: ["TestSupport", "CAllocations"], path: "Tests/Workbench",
      exclude: ["run", "run-benchmark"]),
    .testTarget(name: "GesturesTests", dependencies: ["Gestures", "TestSupport"]),
    .testTarget(name: "EngineTests", dependencies: ["Engine", "TestSupport"]),
    .testTarget(name: "DaemonTests", dependencies: ["Daemon", "TestSupport"]),
    .testTarget(name: "AgentTests", dependencies: ["Agent", "TestSupport"]),
    .testTarget(name: "CommandTests", dependencies: ["gestured", "TestSupport"]),
  ],
  swiftLanguageModes: [.v6],
  cxxLanguageStandard: .cxx17
)

// The package manager rebuilds a target only when a direct dependency changes, so a struct that grows further down
// would leave stale code that crashes. Each target therefore depends on all that its dependencies do.
var reached: [String: Set<String>] = [:]
for target in package.targets where target.type != .system {
  var names = Set<String>()
  for case .byNameItem(let name, _) in target.dependencies { names.formUnion([name] + (reached[name] ?? [])) }
  reached[target.name] = names
  target.dependencies = names.sorted().map { .target(name: $0) }
}

// Swift 6.0 has only an unsafe flag for this, which would bar other packages from using the library.
// scripts/build passes the flag for that target too.
for target in package.targets
where target.type != .system && !["CToml", "CAllocations", "Gestures"].contains(target.name) {
  target.swiftSettings = [.unsafeFlags(["-warnings-as-errors"])]
}
