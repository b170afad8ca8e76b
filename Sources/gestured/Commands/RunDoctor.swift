/// Runs `gestured doctor`, which prints its findings and a verdict, and fails if any finding is a problem.
func doctor(_ arguments: Arguments) throws {
  let findings = Doctor(arguments).findings
  let problems = findings.count { $0.level == .problem }
  if arguments.has(.json) {
    for finding in findings { finding.printJSON() }
  } else {
    let console = ConsoleReporter()
    for finding in findings { finding.print(on: console) }
    let verdict =
      problems == 0
      ? "No problems found. If a gesture still fails, gestured --dry-run shows why."
      : "\(problems) problem\(problems == 1 ? "" : "s") found. Apply each fix above, and run gestured doctor again."
    console.printLine("", label: verdict, colour: (problems == 0 ? Finding.Level.ok : .problem).colour)
  }
  if problems > 0 { throw Failure(.unavailable, lines: []) }
}
