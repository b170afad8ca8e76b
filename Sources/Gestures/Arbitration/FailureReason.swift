/// Why a gesture failed or was cancelled. Making one allocates nothing; its text is built on demand.
public struct FailureReason: Equatable, Sendable, CustomStringConvertible {
  private var text: String
  private var degrees: Double?
  private var subject: String?

  /// Creates a reason from words such as "the fingers moved".
  public init(_ text: String) { self.text = text }

  /// The reason in words.
  public var description: String {
    let angle = degrees.flatMap { Int(exactly: $0.rounded()) }.map { "\($0) degrees" }
    return [angle, text, subject].compactMap { $0 }.joined(separator: " ")
  }

  /// A physical button was pressed.
  public static let buttonDown = FailureReason("a button is down")
  /// More fingers landed than the gesture uses.
  public static let tooManyFingers = FailureReason("another finger landed")
  /// The fingers moved, lifted or waited before enough of them had landed.
  public static let tooFewFingers = FailureReason("too few fingers landed together")
  /// The fingers lifted before the gesture was clear.
  public static let lifted = FailureReason("they lifted before the gesture was clear")
  /// The fingers should have stayed still.
  public static let moved = FailureReason("they moved")
  /// The gesture took too long.
  public static let tooSlow = FailureReason("it took too long")
  /// The input was lost, or the gesture was disabled.
  public static let interrupted = FailureReason("it was interrupted")

  static let notTogether = FailureReason("they did not move together")
  package static let awayFromEdge = FailureReason("they landed away from the edge")
  static let heldTooLong = FailureReason("it kept another gesture waiting too long")
  static let pastDeadline = FailureReason("its recognizer asked for a deadline that had passed")

  static func offCourse(by degrees: Double, from course: String) -> FailureReason {
    var reason = FailureReason("from")
    (reason.degrees, reason.subject) = (degrees, course)
    return reason
  }

  static func lost(to winner: String) -> FailureReason {
    var reason = FailureReason("the touch went to")
    reason.subject = winner
    return reason
  }

  package var isLoss: Bool { subject != nil && degrees == nil }
}
