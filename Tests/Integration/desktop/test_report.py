"""A bug report in one command, by the user at the seat, and nobody else's touches in it."""

import dataclasses
import tarfile

from harness import CLICKPAD, CONFIG, POINT, Device, Login, drag, perform

ADDRESS = "a4:c3:f0:85:ac:2d"


def report(login):
    """What the command printed, and the archive's files."""
    archive = login.home / "report.tar.gz"
    printed = login.run("gestured", "report", archive).stdout
    assert archive.stat().st_mode & 0o077 == 0
    with tarfile.open(archive) as tar:
        assert {(member.uid, member.uname) for member in tar} == {(0, "")}
        files = {member.name: tar.extractfile(member).read().decode() for member in tar}
    assert all(name in printed for name in files)
    return printed, files


def touches(files):
    return [text for name, text in files.items() if name.endswith(".evemu")]


def test_a_missed_drag_replays_from_the_report_and_is_for_its_user_alone(service, user, keep):
    CONFIG.write_text("# seated wrote this\n[gesture.brightness]\ntravel = 77\n")
    pad = keep(Device(dataclasses.replace(CLICKPAD, name=f"Seated's pad {ADDRESS}")))
    service.start()
    service.journal.expect_device(pad)
    dry_run = keep(user.start("gestured", "--dry-run"))
    dry_run.expect("ready")
    CONFIG.write_text("[broken")
    service.journal.expect("keeping the last good settings")

    perform(pad, drag(30, -10))
    reason = dry_run.expect(
        r"(brightness: not recognized: .*) \(the touch began at \d\d:\d\d:\d\d\)"
    )[1]
    perform(pad, POINT)
    _, files = report(user)
    assert "libinput: 1." in files["versions.txt"] and "kernel: 6." in files["versions.txt"]
    assert "ok: the service is running" in files["doctor.txt"] and "ready" in files["log.txt"]
    assert "travel = 77" in files["gestured.toml"]
    assert not any(x in text.lower() for text in files.values() for x in ("seated", ADDRESS))

    (user.home / "sent.toml").write_text(files["gestured.toml"])
    (user.home / "sent.evemu").write_text(touches(files)[-1])
    replayed = user.run("gestured", "replay", "sent.evemu", "--config", "sent.toml").stdout
    assert f"{reason} (the touch began at 0.000 s)" in replayed

    with Login("visitor", terminal=4) as visitor:
        printed, files = report(visitor)
        assert touches(files) == [] and "only the user at this machine" in printed
        visitor.activate()
        printed, files = report(visitor)
        assert touches(files) == [] and "log.txt" in files and "none is remembered" in printed
