import Client
import Config

/// Runs `gestured doctor`, which fails if any check finds a problem.
func doctor(_ arguments: Arguments) throws {
  var doctor = Doctor(answer: [])
  do {
    doctor = Doctor(answer: try ServiceClient.ask(.status))
    doctor.checkService()
  } catch { doctor.problem("service", "\(error)", fix: "sudo systemctl restart gestured") }
  let system = doctor.checkConfig(ConfigSource(arguments))
  let settings = (doctor.checkPersonal(PersonalSource(arguments), over: system) ?? Config()).settings
  doctor.checkUinput()
  doctor.checkDevices(settings)
  doctor.checkLights(settings, in: arguments.sysfs)
  doctor.checkGrabs()
  doctor.checkDesktop(settings)
  doctor.checkLock(settings)
  guard doctor.problems == 0 else {
    throw Failure(
      .unavailable,
      "\(doctor.problems) problem\(doctor.problems == 1 ? "" : "s") found; each has its fix above")
  }
}
