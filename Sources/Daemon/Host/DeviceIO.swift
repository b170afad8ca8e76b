import CEventCodes
import Engine
import Linux
import Multitouch

/// Performs the daemon's I/O on input devices, through udev, libinput and the open event nodes.
final class DeviceIO {
  private let loop: EventLoop
  private let udev = Udev()
  private let libinput: Libinput
  /// Every event node. The list is kept to find the pen that belongs with each touch device.
  private var nodes: [UdevRecord] = []
  private var devices: [OpenDevice] = []
  private var switches: [DeviceID: Libinput.Device] = [:]
  private var numberPad: NumberPad? {
    didSet { if numberPad != oldValue { post(.numberPadFound(numberPad)) } }
  }
  private var post: Post = { _ in }

  init(on loop: EventLoop) throws(SystemError) {
    self.loop = loop
    libinput = try Libinput(on: loop)
  }

  func listen(_ post: @escaping Post) throws(SystemError) {
    self.post = post
    try udev.monitor(["input", "backlight", "leds", "drm", "misc"], on: loop) { [unowned self] in receive($0)
    }
  }

  func reportWrites() { for device in devices { device.reportWrite() } }

  func list() {
    nodes = udev.eventNodes
    numberPad = NumberPad(among: nodes)
    post(.devicesListed(nodes))
    pairPens()
  }

  func perform(_ effect: DeviceEffect, on id: DeviceID) {
    // A burst of devices is handled without a return to the event loop. On a slow machine that can outlast
    // the watchdog timeout, so the watchdog is notified after each slow effect.
    defer { if effect.isSlow { ServiceManager.notifyAlive() } }
    switch effect {
    case .open(let record): post(.device(id, open(record)))
    case .close: devices = devices.filter { $0.record.syspath != id }
    case .openSwitch(let record):
      guard let toggle = libinput.add(record.node) else { return post(.device(id, .switchOpenFailed)) }
      switches[id] = toggle
      toggle.handler = { [post] in post(.device(id, .libinput($0))) }
      libinput.dispatch()
    case .closeSwitch: switches[id] = nil
    case .grab(let step): devices.first { $0.record.syspath == id }?.perform(step, on: loop)
    }
  }

  private func receive(_ record: UdevRecord?) {
    guard let record else { return post(.udevEventsLost) }
    guard record.properties["SUBSYSTEM"] == "input" else {
      // The script that removes asus-numberpad-driver ends with an event for uinput.
      if record.sysname == "uinput" { numberPad = NumberPad(among: nodes) }
      return post(.hardwareChanged(isUinput: record.sysname == "uinput"))
    }
    guard record.isEventNode else { return }
    nodes.removeAll { $0.syspath == record.syspath }
    if record.properties["ACTION"] == "remove" {
      post(.device(record.syspath, .vanished))
      numberPad = NumberPad(among: nodes)
    } else if let original = devices.first(where: { $0.isCloned(as: record) }) {
      let defect = Clone.defect(of: record, original: original.record, pairing: original.pairing)
      post(.device(original.record.syspath, .cloneAnnounced(defect: defect)))
    } else if Files.exists(record.syspath) {
      nodes.append(record)
      // A number pad's driver makes a virtual keyboard when it starts, so a new driver is noticed here too.
      numberPad = NumberPad(among: nodes)
      post(.deviceAppeared(record))
    }
    pairPens()
  }

  private func pairPens() {
    for device in devices { device.pairing = PenPairing(of: device.record, among: nodes) }
  }

  private func open(_ record: UdevRecord) -> DeviceEvent {
    let node = Result { () throws(SystemError) in try EventNode(record) }
    // A udev event can arrive after its device has gone, and the node's name may belong to another device by
    // now.
    guard Files.exists(record.syspath), let kind = record.kind else { return .vanished }
    switch node {
    case .failure(let error): return .openFailed(error)
    case .success(let node):
      guard !node.description.has(key: BTN_TOOL_PEN) else { return .unusable("it is a pen") }
      guard let libinputDevice = libinput.add(record.node),
        let geometry = Geometry(
          node.description, kind: kind, size: libinputDevice.size, calibration: libinputDevice.calibration)
      else { return .unusable("libinput does not use it") }
      libinputDevice.surface = geometry.surface
      let pairing = PenPairing(of: record, among: nodes)
      devices.append(
        OpenDevice(record, node, libinputDevice, pairing) { [post] in post(.device(record.syspath, $0)) })
      var traits = DeviceTraits(name: record.name, node.description, geometry)
      traits.isBuiltIn = record.isBuiltIn
      traits.worksInTabletMode = Quirks(of: record).worksInTabletMode
      return .opened(traits)
    }
  }
}

extension DeviceEffect {
  /// Whether the effect opens, creates or removes a device, for which the kernel can take a good part of a
  /// second.
  fileprivate var isSlow: Bool {
    switch self {
    case .open, .close, .openSwitch, .closeSwitch, .grab(.makeClone), .grab(.release): true
    case .grab: false
    }
  }
}
