"""`gestured doctor` names each fault, and its fixes work."""

import itertools
import json
import re
import subprocess
from contextlib import suppress

from harness import (
    CLICKPAD,
    CONFIG,
    FORWARDING,
    PEN_SCREEN,
    UP,
    Device,
    Finger,
    Rig,
    Script,
    assert_dims,
    assert_works_directly,
    held_by_a_rival,
    play,
    plug,
    run,
    wait_for,
    without_backlight,
    without_uinput,
)


def diagnose(topic):
    """The one problem under this topic, and its fix."""
    result = run("gestured", "doctor", "--json", check=False)
    print(result.stdout)
    assert result.returncode == 69
    problems = [x for x in map(json.loads, result.stdout.splitlines()) if x["level"] == "problem"]
    assert all(x["fix"] for x in problems)
    [found] = [(x["text"], x["fix"]) for x in problems if x["topic"] == topic]
    return found


def apply(fix):
    run("sh", "-c", fix.replace("sudo ", ""))


def test_a_healthy_system_has_no_problem(pad):
    report = run("gestured", "doctor").stdout
    print(report)
    assert "problem:" not in report and report.splitlines()[-1].startswith("No problems found")
    assert f"ok: {pad.name} ({pad.event}): ready" in report and "acpi_video0" in report
    assert "GNOME" not in report and "Plasma" not in report


def test_a_stopped_service(service, keep):
    pad = keep(Device(CLICKPAD))
    apply(diagnose("service")[1])
    service.journal.expect_device(pad)
    assert_dims(pad)


def test_a_pad_that_the_service_may_not_open(service, keep):
    pad = keep(Device(CLICKPAD))
    run("setfacl", "--remove-all", pad.node)
    service.start()
    cause, fix = diagnose("devices")
    assert pad.event in cause
    apply(fix)
    service.journal.expect_device(pad)
    assert_dims(pad)


def test_a_backlight_that_the_service_may_not_write(service, keep, backlight):
    pad = keep(Device(CLICKPAD))
    (backlight.folder / "brightness").chmod(0o644)
    try:
        service.start()
        apply(diagnose("backlight")[1])
        service.journal.expect_device(pad)
        assert_dims(pad)
    finally:
        run("/usr/lib/gestured/permissions", "grant")


def test_no_uinput(service, pad):
    with without_uinput():
        assert "modprobe uinput" in diagnose("uinput")[1]


def test_no_touch_device(service):
    service.start()
    assert "touch" in diagnose("devices")[0]


def test_no_backlight(service, pad):
    with without_backlight():
        service.journal.expect_device(pad, FORWARDING)
        assert "modprobe video" in diagnose("backlight")[1]


def test_a_bad_config(service, pad):
    CONFIG.write_text("[input]\nsupress = true\n")
    wait_for(lambda: "supress" in service["StatusText"], "the service to refuse the file")
    assert f"{CONFIG}:2:1" in diagnose("config")[0]


def test_a_rival_grabber(service, keep):
    pad = keep(Device(CLICKPAD))
    with held_by_a_rival(pad):
        service.start()
        service.journal.expect_device(pad, "another program")
        assert pad.name in diagnose("rivals")[0]


def test_a_stuck_contact_is_reported_and_the_screen_is_taken_all_the_same(service, keep, desktop):
    screen = keep(plug(PEN_SCREEN))
    rig = Rig(desktop, screen)
    # A contact that moves is a hand at work, so the service waits for as long as `doctor` takes.
    stuck = screen.frames(Script(Finger(10, 10).rest(0.1).move(20, 0, 0.1)))
    screen.repeat(stuck[0])
    service.start()
    service.journal.expect_device(screen, "waiting for a contact to lift")
    with subprocess.Popen(["gestured", "doctor"], stdout=subprocess.PIPE, text=True) as doctor:
        for frame in itertools.cycle([stuck[-3], stuck[0]]):
            screen.repeat(frame)
            with suppress(subprocess.TimeoutExpired):
                report = doctor.communicate(timeout=0.5)[0]
                break
    assert re.search(rf"\({screen.event}\): waiting for a contact to lift", report)

    service.journal.expect_device(screen)
    desktop.wait_for_event(f"{screen.event} +TOUCH_CANCEL")
    play(screen, stuck[-1:], tolerance=None)
    rig.play(UP).assert_brightened_unseen()
    service.stop()
    assert_works_directly(screen, desktop)
