import Engine
import Glibc
import LinuxIO

func watch(_ arguments: Arguments) throws {
  // systemd starts programs with it ignored, and `watch` must end when its reader does.
  signal(SIGPIPE, SIG_DFL)
  let (loop, output, isJSON) = (try EventLoop(), Output(), arguments.has(.json))
  let percentages = PercentageLines(output, on: loop)
  let topics: Set<Interests.Topic> = isJSON ? [.level, .gesture, .action, .decision, .status] : [.level]
  let client = ServiceClient(Interests(topics), on: loop) { message in
    if isJSON { return output.print(message.json) }
    guard message.event == "level", message["light"] == Light.Kind.backlight.rawValue else { return }
    percentages.show(message["percent"], isFinal: message["final"] == "true")
  }
  if !client.isConnected { Log.writeNow("gestured: the service is not running; waiting for it") }
  client.onSilence = { Log.writeNow("gestured: waiting: \(ServiceClient.refusal)") }
  withExtendedLifetime(client) { loop.run() }
}

/// One line for each change. Of lines that reach it together, wob shows only the first, so a last line
/// that had to queue is said again once the reader has caught up.
private final class PercentageLines {
  /// How often to look whether the reader has caught up, and how many times: about a frame, for 5 s.
  private static let pause = Duration.milliseconds(20)
  private static let looks = 250

  private let output: Output
  private var timer: EventLoop.Timer?
  private var last = ""
  private var isGestureOver = true
  private var looksLeft = 0

  init(_ output: Output, on loop: EventLoop) {
    self.output = output
    timer = loop.timer { [unowned self] in repeatLast() }
  }

  func show(_ percent: String, isFinal: Bool) {
    defer { isGestureOver = isFinal }
    // Something else may have set the level since the last gesture, so a first value always shows.
    guard percent != last || isGestureOver else { return }
    (last, looksLeft) = (percent, Self.looks)
    if output.isReaderBehind { timer?.start(after: Self.pause) } else { timer?.due = nil }
    output.print(percent)
  }

  private func repeatLast() {
    guard output.isReaderBehind else { return output.print(last) }
    looksLeft -= 1
    if looksLeft > 0 { timer?.start(after: Self.pause) }
  }
}
