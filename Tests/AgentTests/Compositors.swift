import Linux
import X11

/// The far end of a connection to a compositor's socket.
final class Peer: ByteStream {
  let path: String
  var received: [UInt8] = []
  private var unread: [UInt8] = []
  private let onBytes: (inout [UInt8]) -> Void
  private let onClose: ([UInt8]) -> Void

  init(_ path: String, _ onBytes: @escaping (inout [UInt8]) -> Void, _ onClose: @escaping ([UInt8]) -> Void) {
    self.path = path
    self.onBytes = onBytes
    self.onClose = onClose
  }

  func send(_ bytes: [UInt8]) { received += bytes }

  /// A byte at a time, since a socket may part them anywhere.
  func say(_ bytes: some Sequence<UInt8>) {
    for byte in bytes {
      unread.append(byte)
      onBytes(&unread)
    }
  }

  func close() { onClose(unread) }
}

/// An X server that, like a real one, tells only of the windows that are watched.
final class Display: XServer {
  let root: UInt32 = 1
  var clients: [(XEvent) -> Void] = []
  var deviceProperties: [UInt16: [String: [UInt8]]] = [:] { didSet { onEvent(.devices) } }
  var isXwayland = false
  var outputs: [(name: String, quarterTurns: Int)] = [] {
    didSet { if areOutputsWatched { onEvent(.extensionEvent) } }
  }
  /// Only a cover's end is announced.
  var isCovered = false { didSet { if oldValue { onEvent(.coveringWindowClosed) } } }
  private(set) var namesRead: Set<String> = []
  private var windows: [UInt32: [String: [UInt8]]] = [:]
  private var watched: Set<UInt32> = []
  private(set) var requests: [String] = []
  private(set) var writes = 0
  private var queue: [XEvent] = []
  private var areOutputsWatched = false
  private var atoms: [String] = []

  var devices: [UInt16] { Array(deviceProperties.keys) }

  func set(_ name: String, of window: UInt32, to bytes: [UInt8]) {
    windows[window, default: [:]][name] = bytes
    if watched.contains(window) { onEvent(.windowProperty(atom(name))) }
  }

  func atom(_ name: String) -> UInt32 {
    if !atoms.contains(name) { atoms.append(name) }
    return UInt32(atoms.prefix { $0 != name }.count + 1)
  }

  func property(_ name: String, of window: UInt32) -> [UInt8] {
    namesRead.insert(name)
    return windows[window]?[name] ?? []
  }

  func property(_ name: String, ofDevice device: UInt16) -> [UInt8] { deviceProperties[device]?[name] ?? [] }

  func settings(ofDevice device: UInt16) -> [String: XDeviceSetting] {
    deviceProperties[device]?.mapValues { XDeviceSetting($0) } ?? [:]
  }

  /// As the libinput driver does, a disabled device refuses libinput's settings.
  func set(_ name: String, ofDevice device: UInt16, to setting: XDeviceSetting) -> Bool {
    if name.hasPrefix("libinput"), deviceProperties[device]?["Device Enabled"] == [0] { return false }
    writes += 1
    deviceProperties[device]?[name] = setting.bytes
    return true
  }

  /// Delivers an event to every client, after the events that are already being delivered.
  func onEvent(_ event: XEvent) {
    queue.append(event)
    guard queue.count == 1 else { return }
    while let next = queue.first {
      for client in clients { client(next) }
      queue.removeFirst()
    }
  }

  func request(_ type: String, for window: UInt32, _ values: [UInt32]) {
    requests.append("\(type) \(window) \(values)")
  }

  func findCoveringWindow() -> Bool { isCovered }

  func watchOutputs() { areOutputsWatched = true }

  func watch(_ window: UInt32) { watched.insert(window) }
}

func bytes(ofWords words: UInt32...) -> [UInt8] { words.withUnsafeBytes(Array.init) }
