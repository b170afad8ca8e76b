/// The libinput device group that a touch device's clone must join, so that libinput still ignores a hand
/// that rests beside a pen.
///
/// libinput pairs a pen with the first touchscreen or external touchpad that it finds. That is the original
/// device, which sends nothing while grabbed. libinput changes the pairing only for a device in the pen's own
/// group.
package enum PenPairing: Equatable, Sendable {
  /// No pen is paired with the device.
  case needless
  /// The clone must join this group, which is the pen's.
  case join(group: String)
  /// The pen with this name is in no group, so the clone cannot be paired with it.
  case impossible(pen: String)

  package init(of original: UdevRecord, among nodes: [UdevRecord]) {
    let pens = nodes.filter(\.isPen)
    let surfaces = nodes.filter(\.isTouchHardware)
    let firstScreen = surfaces.filter { $0.kind == .touchscreen }.map(\.syspath).min()
    // A group also ties a tablet's left-handed setting to a touchpad's. So a clone joins the group of a pen
    // from other hardware only where a hand rests while writing, which is on the touchscreen.
    let unpairedPen = pens.first { pen in
      pen.isDirect && (pen.group == nil || !surfaces.contains { $0.group == pen.group })
    }
    if let group = original.group, pens.contains(where: { $0.group == group }) {
      self = .join(group: group)
    } else if let unpairedPen, original.syspath == firstScreen {
      self = unpairedPen.group.map(Self.join) ?? .impossible(pen: unpairedPen.name)
    } else {
      self = .needless
    }
  }
}
