/// What a clone needs so that libinput goes on ignoring a hand beside a pen.
///
/// libinput pairs a pen with the first touchscreen or external pad that it meets, which is the silent original,
/// and leaves that only for a device in the pen's own group.
package enum PenPairing: Equatable, Sendable {
  /// No pen is paired with the device.
  case needless
  case join(group: String)
  /// The pen of this name is in no group.
  case impossible(pen: String)

  package init(of original: UdevRecord, among nodes: [UdevRecord]) {
    let pens = nodes.filter(\.isPen)
    let surfaces = nodes.filter(\.isTouchHardware)
    let firstScreen = surfaces.filter { $0.kind == .touchscreen }.map(\.syspath).min()
    // A group also ties a tablet's handedness to a pad's, so a stranger is joined only where a hand rests: on
    // the screen that it writes on.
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
