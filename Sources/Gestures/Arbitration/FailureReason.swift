/// The reason why a gesture failed or was cancelled. Creating a reason allocates nothing, because its text is
/// built only on demand.
public struct FailureReason: Equatable, Sendable, CustomStringConvertible {
  private var text: String
  private var degrees: Double?
  private var subject: String?

  /// The reason as a phrase for people, such as "52 degrees from vertical".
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
  /// The fingers moved, although the gesture needs them to stay still.
  public static let moved = FailureReason("they moved")
  /// The gesture took too long.
  public static let tooSlow = FailureReason("it took too long")
  /// The input was lost, or the gesture was disabled.
  public static let interrupted = FailureReason("it was interrupted")
  /// The fingers moved in different directions, or one finger stayed behind.
  public static let notTogether = FailureReason("they did not move together")
  /// No finger landed at the gesture's edge.
  public static let awayFromEdge = FailureReason("they landed away from the edge")
  /// The gesture kept another gesture waiting for longer than the arbiter's `longestWait`.
  public static let heldTooLong = FailureReason("it kept another gesture waiting too long")
  /// The recognizer proposed to wait until a time that is not in the future.
  public static let pastDeadline = FailureReason("its recognizer asked for a deadline that had passed")

  /// The touch started along the drag's axis, but turned across it within the first millimetres, so it is a
  /// swipe.
  package static let turnedAside = FailureReason("they turned aside, so the touch was handed back")

  /// The fingers moved at an angle of `degrees` to the required direction, which `course` names, such as
  /// "vertical".
  public static func offCourse(by degrees: Double, from course: String) -> FailureReason {
    FailureReason(text: "from", degrees: degrees, subject: course)
  }

  /// The gesture named `winner` began instead of this one.
  public static func lost(to winner: String) -> FailureReason {
    FailureReason(text: "the touch went to", subject: winner)
  }

  /// The angle in degrees of an `offCourse` reason, or nil for any other reason.
  package var lean: Double? { degrees }

  /// Whether the reason is that another gesture began instead.
  package var isLoss: Bool { subject != nil && degrees == nil }
}

extension FailureReason {
  /// Creates a reason from words such as "the fingers moved".
  public init(_ text: String) { self.init(text: text) }
}
