import Config
import Gestures
import Multitouch

/// The engine's state for one touch device: its decoder, hand model, recognizers and gate.
/// `Device+Pipeline.swift` passes each frame through them.
package struct Device {
  package struct ID: Equatable, Sendable {
    let number: Int
  }

  let id: ID
  package let traits: DeviceTraits
  let isTouchpad: Bool
  /// False when the desktop reads the device for itself, so that the gate has nothing to do.
  let isGrabbed: Bool
  /// When the hand model, the recognizers or the gate must next be served if no frame comes.
  package private(set) var deadline: Instant?
  var now = Instant(microseconds: .min)
  /// Whether the last read ended in the middle of a frame.
  var isFrameOpen = false
  /// Whether the hardware reports nothing down.
  var isIdle = true
  var ownership = TouchOwnership.desktop

  var decoder: Decoder
  let reader: FrameReader
  /// The contacts of the last frame, kept so that their storage is reused.
  var contacts = Frame(at: .zero)
  var hoverFilter = HoverFilter()
  var hand: Hand
  private(set) var recognition: Recognition
  var visible: VisibleContacts
  var substitutes: SubstituteFingers
  var gate: Gate
  var gateNeeds = Gate.Needs()
  private(set) var landingDelays = LandingDelays()
  /// Whether the windows on screen are known to forget a touch that is cancelled.
  private(set) var canCancelTouches = false

  /// The recognition for newer settings, which replaces the present one when the touch ends.
  private var successor: Recognition?
  private let responders: Responder<ActionEvent>
  private let reports: Subject<Report>

  init(
    _ id: ID, _ traits: DeviceTraits, _ settings: Settings, _ conditions: Conditions,
    next: Responder<ActionEvent>, reports: Subject<Report>
  ) {
    self.id = id
    self.traits = traits
    isTouchpad = traits.surface.kind == .touchpad
    isGrabbed = traits.source == .grabbed
    self.reports = reports
    responders = next
    decoder = Decoder(traits.layout)
    reader = FrameReader(traits.layout, traits.geometry)
    hand = Hand(traits.layout, on: traits.surface)
    visible = VisibleContacts(traits.layout, traits.geometry)
    substitutes = SubstituteFingers(traits.layout, traits.geometry)
    gate = Gate(traits.layout, traits.geometry)
    contacts.contacts.reserveCapacity(max(traits.layout.slotCount, 1))
    recognition = Recognition(traits, .init(for: traits, settings, conditions), next: next, reports: reports)
    adopt(recognition)
    update(settings, conditions, at: now)
  }

  /// Whether nothing is down, and nothing is still to be sent or decided.
  package var isAtRest: Bool { isIdle && deadline == nil }

  /// Every recognizer, the desktop's included.
  package var gestures: [AnyGesture] { recognition.recognizers.gestures }

  /// Cancels any gesture, because input was lost.
  mutating func interrupt() {
    abandonTouch()
    conclude()
  }

  /// Cancels any gesture, and leaves the clone with nothing down.
  mutating func close(at time: Instant) {
    interrupt()
    if isGrabbed { gate.close(at: max(now, time)) }
  }

  mutating func update(_ settings: Settings, _ conditions: Conditions, at time: Instant) {
    canCancelTouches = conditions.focusAndPause.canCancelTouches && traits.layout.reporting == .slots
    let setup = Recognition.Setup(for: traits, settings, conditions)
    if setup != (successor ?? recognition).setup {
      successor = Recognition(traits, setup, next: responders, reports: reports)
    }
    for each in [recognition, successor] {
      each?.update(conditions, isDeviceUsable: conditions.unavailableReason(for: traits) == nil)
    }
    conclude()
  }

  /// Closes a touch that is over, and sets the deadline. Nothing is decided while a finger is missing.
  mutating func conclude() {
    let undecidedUntil = recognition.deadline
    if undecidedUntil == nil, recognition.fingerCount == 0 {
      if let miss = recognition.closeTouch() { reports.send(miss) }
      if let successor { adopt(successor) }
    }
    deadline = earliest(hand.deadline, gateNeeds.deadline)
    if undecidedUntil != nil, !hand.isMissingFinger { deadline = earliest(deadline, undecidedUntil) }
  }

  private mutating func adopt(_ next: Recognition) {
    recognition = next
    successor = nil
    let profile = next.setup.settings.profile(for: traits.name, kind: traits.surface.kind)
    landingDelays = LandingDelays(profile)
    hand.down = next.setup.rotation.down
    hand.thresholds = profile.thresholds
  }
}

extension Recognition.Setup {
  fileprivate init(for device: DeviceTraits, _ settings: Settings, _ conditions: Conditions) {
    let profile = settings.profile(for: device.name, kind: device.surface.kind)
    self.init(
      settings: settings, rotation: conditions.rotation(of: device, with: profile),
      fourFingerAxes: conditions.fourFingerAxes(on: device, with: profile))
  }
}
