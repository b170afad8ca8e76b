import Linux

/// The adapter for one desktop, or for a mechanism that many desktops share. An adapter has only the parts
/// that its desktop supports, and each part does nothing unless that desktop is running.
struct Desktop {
  var indicator: (any DesktopIndicator)?
  var brightness: (any DesktopBrightness)?
  var state: (any DesktopStateSource)?
  var lock: (any LockSource)?
  var layout: (any LayoutSource)?
  var overview: OverviewSwipe?
  var actions: [any ActionPerformer] = []
  /// The object that keeps the settings of each grabbed device and its clone in sync, for as long as it lives.
  var deviceSettings: AnyObject?

  /// Returns every adapter. The order matters: the first adapter that can show a level or perform an action,
  /// or that knows the focus, the outputs or the layout, is the one that is used. Every lock source is asked.
  static func all(
    _ bus: any MessageBus, _ environment: any SessionEnvironment, _ scheduler: any Scheduler,
    _ hardware: any HardwareAccess, _ children: ChildProcesses, _ warnings: Warnings
  ) throws(SystemError) -> [Desktop] {
    let plasma = try Plasma(bus, scheduler)
    let gnome = GNOME(bus, environment)
    let sway = Sway(environment)
    let hyprland = Hyprland(environment)
    let x11 = X11State(environment)
    let gnomeShell = Endpoint("org.gnome.Shell", "/org/gnome/Shell")
    let cinnamon = Endpoint("org.Cinnamon", "/org/Cinnamon")
    let budgie = Endpoint("org.budgie_desktop.BudgieOSD", "/org/budgie_desktop/BudgieOSD")
    // Budgie runs on X11 up to 10.9, and only on Wayland from 10.10.
    let isWayland = environment.waylandDisplay != nil
    return [
      Desktop(
        indicator: plasma, brightness: plasma, state: KWinState(bus, environment),
        lock: ScreenSaver(bus, ScreenSaver.shared), layout: BusLayoutSource.kwin(on: bus),
        overview: .kwin, actions: [KWinActions(bus)]),
      Desktop(
        indicator: gnome, brightness: gnome, state: ShellState(bus),
        lock: ScreenSaver(bus, GNOME.screenShield), layout: BusLayoutSource.gnome(on: bus),
        overview: .gnome(on: bus),
        actions: [
          ShellActions(bus, isSession: environment.mayBeGNOME),
          OverviewProperty(bus, gnomeShell, isSession: environment.mayBeGNOME),
        ]),
      Desktop(
        indicator: ShowOSD(.cinnamon, bus, cinnamon),
        lock: ScreenSaver(bus, Endpoint("org.cinnamon.ScreenSaver", "/org/cinnamon/ScreenSaver")),
        actions: [OverviewProperty(bus, cinnamon)]),
      Desktop(lock: ScreenSaver(bus, Endpoint("org.xfce.ScreenSaver", "/org/xfce/ScreenSaver"))),
      Desktop(
        brightness: MATEBrightness(bus),
        lock: ScreenSaver(bus, Endpoint("org.mate.ScreenSaver", "/org/mate/ScreenSaver"))),
      Desktop(indicator: isWayland ? AutomaticIndicator(.budgie, bus, owning: budgie.service) : nil),
      Desktop(indicator: ShowOSD(.budgie, bus, budgie, method: isWayland ? "Show" : "ShowOSD")),
      Desktop(
        indicator: ShowOSD(.pantheon, bus, gnomeShell, isSession: environment.desktopName == "pantheon")),
      Desktop(indicator: ShowOSD(.phosh, bus, gnomeShell, isSession: environment.desktopName == "phosh")),
      Desktop(
        indicator: AutomaticIndicator(.cosmic, bus, owning: "com.system76.CosmicOsd", noticesKeyboard: true)),
      Desktop(indicator: AutomaticIndicator(shell: .dms, bus, environment)),
      Desktop(indicator: AutomaticIndicator(shell: .noctalia, bus, environment)),
      Desktop(state: sway, lock: sway, layout: sway, actions: [sway]),
      Desktop(lock: hyprland, layout: hyprland),
      Desktop(state: MutterOutputs(bus)),
      Desktop(state: WaylandState(hardware)),
      Desktop(state: x11, lock: x11, actions: [X11Actions(environment)]),
      Desktop(state: try HyprlandDeviceSettings(environment, scheduler, warnings)),
      Desktop(deviceSettings: X11DeviceSettings(bus, environment)),
      Desktop(lock: DesktopNameLockSource(environment)),
      Desktop(actions: [MediaPlayers(bus)]),
      Desktop(indicator: SwayOSD(bus, children)),
      Desktop(indicator: NotificationIndicator(bus), lock: LockerProcesses(environment)),
    ]
  }
}
