import Glibc
import LinuxIO

// Measurements that need a release build or the engine's insides. The scripts call it.
let words = Array(CommandLine.arguments.dropFirst())
switch (words.first, words.count) {
case ("allocations", 1): exit(try checkAllocations() ? 0 : 1)
case ("speed", 1): try printSpeeds()
case ("frames", 3): try Workload(.dragging, bindings: Int(words[1]) ?? 1).run(frames: Int(words[2]) ?? 0)
case ("margins", 2): try printMargins(in: words[1])
default:
  Log.writeNow("Usage: workbench allocations | speed | frames BINDINGS COUNT | margins CASES")
  exit(64)
}
