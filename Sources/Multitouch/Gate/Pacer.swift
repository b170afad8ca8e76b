import Gestures

/// Says when a touchpad's delayed frame may be shown, so that libinput makes the same of it as it would have on time.
///
/// Motion is played faster than it happened, until the clone has caught up with the pad. Landings and lifts keep their
/// distance in time, because libinput tells taps, drags and thumbs by it.
struct Pacer {
  /// libinput's time for a tap, which each landing restarts.
  static let tapTime = Duration.milliseconds(180)
  /// `tapTime`, and 40 ms for a desktop that reads late. No timer that a landing or lift starts in libinput is longer.
  static let lingerTime = Duration.milliseconds(220)
  /// A lift that is due less than this before the end of `tapTime` may reach libinput too late for a tap.
  private static let tapMargin = Duration.milliseconds(5)
  /// Millimetres a second. libinput discards a step as a jump if it is 583 faster than the step before.
  private static let topSpeed = 500.0
  /// Millimetres a second for a finger that points. libinput accelerates the pointer above 130.
  private static let topPointingSpeed = 125.0
  /// How many times faster than they happened a few frames are played.
  private static let speedUp = 3.0
  /// How many times faster than it happened a pointing finger is played, even above `topPointingSpeed`. At its own speed
  /// it would never catch up, and each write's delay would add to its lag. This gains 1.4 ms in a frame of 7 ms.
  private static let leastSpeedUp = 1.25
  /// Seconds among which the waiting frames share out their intervals, so that a long queue is played faster still.
  private static let queueTime = 0.024

  /// When something happened on the pad, and when the desktop was shown it.
  private struct Moment {
    var real = Instant.zero
    var shown = Instant.zero
  }

  /// When the clone last got a frame.
  var lastFrame: Instant
  private var lastTransition = Moment()
  /// Whether the last frame had a landing or a lift. libinput then ignores the next frame's motion.
  private var isMotionIgnored = false
  /// The last landing, until something lifts.
  private var tapStart: Moment?

  init(lastFrame: Instant = .zero) { self.lastFrame = lastFrame }

  /// `waiting` counts this frame and those behind it. With `isClickWaiting`, only a lift, which could tap, is paced.
  func due(_ frame: FrameInfo, waiting: Int, isClickWaiting: Bool, now: Instant) -> Instant {
    guard frame.change.hasLift || !isClickWaiting else { return frame.time }
    let quick = min(frame.interval / Self.speedUp, Self.queueTime / Double(waiting))
    var seconds = max(min(frame.interval, frame.change.distance / Self.topSpeed), quick)
    if frame.isPointing {
      seconds = max(
        seconds, min(frame.interval / Self.leastSpeedUp, frame.change.distance / Self.topPointingSpeed))
    }
    let due = max(frame.time, lastFrame + .microseconds(Int64(min(seconds, Self.queueTime * 2) * 1e6)))
    guard frame.change.isTransition else { return due }
    let spaced = max(due, lastTransition.shown + min(frame.time - lastTransition.real, Self.lingerTime))
    // A tap is restarted only once libinput has surely given up on it, or it would click twice.
    guard let tapStart, isLateTap(frame, at: max(spaced, now)) else { return spaced }
    return max(spaced, tapStart.shown + Self.lingerTime)
  }

  /// Whether the frame is a lift that was quick enough for a tap, but would not be if it were shown at `time`.
  func isLateTap(_ frame: FrameInfo, at time: Instant) -> Bool {
    guard frame.change.hasLift, let tapStart else { return false }
    let (real, shown) = (frame.time - tapStart.real, time - tapStart.shown)
    return real < Self.tapTime && shown > real && shown >= Self.tapTime - Self.tapMargin
  }

  /// Whether the frame may be a jump, which libinput would overlook after the pause that ends at `time`.
  func hidesJump(_ frame: FrameInfo, at time: Instant) -> Bool {
    !isMotionIgnored && frame.change.distance > Self.topSpeed * frame.interval
      && time.seconds(since: lastFrame) > 1.5 * frame.interval
  }

  mutating func noteShown(_ frame: FrameInfo, at time: Instant) {
    lastFrame = max(lastFrame, time)
    isMotionIgnored = frame.change.hasLanding || frame.change.hasLift
    guard frame.change.isTransition else { return }
    lastTransition = Moment(real: frame.time, shown: time)
    if frame.change.hasLift { tapStart = nil }
    if frame.change.hasLanding { tapStart = lastTransition }
  }
}
