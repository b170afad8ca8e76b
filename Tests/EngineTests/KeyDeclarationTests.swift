import Formats
import Linux
import TestSupport
import Testing

@testable import Config

@Test func everyKeyIsInTheManPage() throws {
  let root = #filePath.parentPath.parentPath.parentPath
  let page = String(
    decoding: try Files.read(root + "/docs/man/gestured.toml.5", limit: 1 << 20), as: UTF8.self)
  let boldWords = page.split(separator: "\n").filter { $0.hasPrefix(".B") }.flatMap {
    $0.split { $0 == " " || $0 == "\"" }
  }
  let file = TableReader(try ConfigFile.parse(Array("[device.name]\n[command.name]".utf8)))
  _ = (Config(file, keyCodes: [:]), AgentConfig(file))
  let keys = file.findings.declaredKeys
  #expect(keys.isSuperset(of: ["suppress", "taps", "hold", "takes_over", "match", "run"]))
  #expect(keys.subtracting(boldWords.map(String.init)) == [])
}

@Test(arguments: [("7", 0), ("8", 1)]) func aKeyIsClosedToUsersUnlessItSaysOtherwise(
  value: String, refusals: Int
) throws {
  func read(_ text: String, over system: TableReader.System?) throws -> TableReader {
    let file = TableReader(try ConfigFile.parse(Array(text.utf8)), over: system)
    var size = 7
    file.read("size", Format.whole(1...9), into: &size)
    return file
  }
  let system = try read("", over: nil).values
  #expect(system[["size"]]?.literal == "7")
  #expect(
    try read("size = \(value)", over: .init(written: .empty, inForce: system)).findings.refusals.count
      == refusals)
}
