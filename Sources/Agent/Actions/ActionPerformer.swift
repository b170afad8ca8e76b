import Config

/// Performs named actions, such as `overview`, through one interface of a desktop.
protocol ActionPerformer: AnyObject {
  /// The actions that `perform` can carry out now. There are none unless the desktop is running.
  var actions: Set<DesktopAction> { get }
  /// The actions that have their usual shortcut on this desktop, for the service to press if nothing performs them.
  var shortcuts: Set<DesktopAction> { get }

  /// Starts to call `onChange` whenever `actions` or `shortcuts` may have changed.
  func followActions(onChange: @escaping () -> Void)

  func perform(_ action: DesktopAction)
}

extension ActionPerformer {
  var shortcuts: Set<DesktopAction> { [] }
}
