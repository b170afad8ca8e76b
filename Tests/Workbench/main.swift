import Glibc
import Linux

// Measurements that need a release build or the engine's insides. The scripts call it.
let words = Array(CommandLine.arguments.dropFirst())
switch (words.first, words.count) {
case ("allocations", 1): exit(try checkAllocations() ? 0 : 1)
case ("speed", 1): try printSpeeds()
case ("frames", 4):
  let touch = Workload.Touch(rawValue: words[1]) ?? .dragging
  var workload = try Workload(touch, bindings: Int(words[2]) ?? 1)
  workload.prepare(frames: Int(words[3]) ?? 0)
  workload.playPrepared()
case ("margins", 2): try printMargins(in: words[1])
default:
  Log.writeNow("Usage: workbench allocations | speed | frames TOUCH BINDINGS COUNT | margins CASES")
  exit(64)
}
