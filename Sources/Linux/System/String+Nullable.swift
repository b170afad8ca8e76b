extension String {
  /// Copies a C string, or fails if the pointer is null.
  package init?(nullable text: UnsafePointer<CChar>?) {
    guard let text else { return nil }
    self.init(cString: text)
  }
}
