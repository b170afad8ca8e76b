import Config
import Daemon
import Engine
import Multitouch

/// The recordings that the service would keep of a device's events, read `batch` at a time.
package func recordings(of events: [InputEvent], on device: DeviceDescription, batch: Int = 7)
  -> [[InputEvent]]
{
  guard let kind = device.kind, let geometry = Geometry(device, kind: kind) else { return [] }
  let memory = TouchHistory()
  memory.scope = .all
  var recorder = TouchRecorder(DeviceTraits(name: device.name, device, geometry))
  for start in stride(from: 0, to: events.count, by: batch) {
    events[start...].prefix(batch).withUnsafeBufferPointer { recorder.add($0, to: memory) }
  }
  return memory.numbers.compactMap { memory.recording($0)?.events }
}
