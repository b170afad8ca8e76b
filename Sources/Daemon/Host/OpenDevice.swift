import Gestures
import Linux
import Multitouch

/// The open resources of one touch device: its event node, its libinput device, and its uinput clone.
final class OpenDevice {
  /// Seconds. The gate never waits longer than this after a write: it is libinput's time for a tap, with a margin.
  private static let longestInterval = 0.25

  let record: UdevRecord
  var pairing: PenPairing { didSet { if pairing != oldValue { post(.pairingChanged) } } }
  private let node: EventNode
  private let libinputDevice: Libinput.Device
  private let post: (DeviceEvent) -> Void
  private var clone: VirtualDevice?
  private var watch: Watch?
  private var lastWrite = Instant.zero

  init(
    _ record: UdevRecord, _ node: EventNode, _ libinputDevice: Libinput.Device, _ pairing: PenPairing,
    post: @escaping (DeviceEvent) -> Void
  ) {
    self.record = record
    self.node = node
    self.libinputDevice = libinputDevice
    self.pairing = pairing
    self.post = post
    libinputDevice.handler = { post(.libinput($0)) }
  }

  func isCloned(as other: UdevRecord) -> Bool { other.syspath.parentPath.fileName == clone?.sysname }

  func perform(_ step: GrabStep, on loop: EventLoop) {
    do throws(SystemError) {
      switch step {
      case .makeClone: clone = try Clone.make(of: record, node.description, kind: libinputDevice.surface.kind)
      case .forward(let events):
        try clone?.write(events)
        lastWrite = .now
      case .watch:
        watch = try Watch(node.file.number, of: node, on: loop, priority: .touch) { [weak self] in
          self?.read()
        }
      case .grabIfIdle: try grabIfIdle(liftingContacts: false)
      case .liftContactsAndGrab: try grabIfIdle(liftingContacts: true)
      case .snapshot: post(.snapshot(try node.snapshot().events))
      case .release:
        // The grab ends even if this call fails, as the call does for a device that has been unplugged.
        try? node.release()
        watch = nil
        clone = nil
      }
    } catch {
      switch step {
      case .makeClone, .forward: post(.cloneFailed(error))
      case .watch, .grabIfIdle, .liftContactsAndGrab, .snapshot, .release: post(.nodeFailed(error))
      }
    }
  }

  /// Tells the daemon when the clone was last written, if that is recent enough to delay a frame that is due now.
  func reportWrite() {
    if Instant.now.seconds(since: lastWrite) < Self.longestInterval { post(.written(at: lastWrite)) }
  }

  private func read() {
    do { post(.input(try node.read(), lastWrite: lastWrite)) } catch { post(.nodeFailed(error)) }
  }

  private func grabIfIdle(liftingContacts: Bool) throws(SystemError) {
    // The device is grabbed only while the service reads it, because otherwise nobody would get its events.
    guard watch != nil else { return }
    let (isGrabbed, snapshot) = try node.grabIfIdle(liftingContacts: liftingContacts)
    post(isGrabbed ? .grabbed(snapshot: snapshot) : .grabDeferred(snapshot: snapshot))
  }
}
