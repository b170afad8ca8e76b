"""Installing, upgrading and purging the package, and what the service's account may do."""

import dataclasses
import os
import shutil
from pathlib import Path

import pytest
from evdev import ecodes as e

from harness import (
    CLICKPAD,
    GESTURED,
    JOB,
    KEYBOARD,
    TOUCHSCREEN,
    Description,
    Device,
    drag,
    output_of,
)
from installed import (
    CONFIG,
    PACKAGE,
    Journal,
    assert_dims,
    assert_points,
    clones,
    install,
    level_after,
    purge,
    run,
)

FUZZY_PAD = dataclasses.replace(
    CLICKPAD,
    axes={code: axis._replace(fuzz=8 * (code < 2)) for code, axis in CLICKPAD.axes.items()},
)
KEYBOARD_WITH_PAD = dataclasses.replace(
    CLICKPAD, name="Test Combo", codes=CLICKPAD.codes | KEYBOARD.codes
)
KEYBOARD_WITH_LID = dataclasses.replace(
    KEYBOARD, name="Test Cover", codes=KEYBOARD.codes | {(e.EV_SW, e.SW_LID)}
)
MAY_OPEN = {
    "touchpad": (CLICKPAD, True),
    "touchscreen": (TOUCHSCREEN, True),
    "lid": (Description.buttons("Test Lid", e.EV_SW, e.SW_LID), True),
    "tablet mode": (Description.buttons("Test Hinge", e.EV_SW, e.SW_TABLET_MODE), True),
    "jack": (Description.buttons("Test Jack", e.EV_SW, e.SW_HEADPHONE_INSERT), False),
    "keyboard": (KEYBOARD, False),
    "keyboard with a pad": (KEYBOARD_WITH_PAD, False),
    "keyboard with a lid": (KEYBOARD_WITH_LID, False),
}


def state_of(device):
    properties = output_of("udevadm", "info", "--query=property", device.node)
    return sorted(properties.splitlines()), output_of("getfacl", "-p", device.node, "/dev/uinput")


def service_can_open(node):
    identity = {"user": "gestured", "group": "gestured", "extra_groups": ["video"]}
    return run("sh", "-c", 'exec <"$0"', node, **identity).returncode == 0


def test_a_plugged_in_pad_dims_after_install_and_is_as_it_was_after_purge(keep, desktop):
    purge()
    pad = keep(Device(FUZZY_PAD))
    before = state_of(pad)
    assert "LIBINPUT_FUZZ_00=8" in before[0]
    journal = keep(Journal())

    message = install()
    journal.expect_device(pad)
    assert_dims(pad)
    assert "overview" in message and "fingers = 4" in message
    assert output_of("systemctl", "is-enabled", "gestured") == "enabled\n"
    assert not shutil.which("swift")

    purge()
    assert state_of(pad) == before
    assert clones() == 0
    assert_points(pad, desktop)
    assert run("pgrep", "--exact", "gestured").stdout == ""
    assert run("getent", "passwd", "gestured").stdout == ""
    assert run("getent", "group", "gestured").stdout == ""
    assert output_of("find", "/etc", "/run", "/usr", "/var", "-xdev", "-name", "*gestured*") == ""


def test_the_install_script_sets_up_the_same_service_and_takes_it_away(keep):
    purge()
    pad, journal = keep(Device(CLICKPAD)), keep(Journal())
    script = ("env", f"GESTURED_BINARY={GESTURED}", JOB / "scripts/install")
    try:
        assert "fingers = 4" in output_of(*script)
        journal.expect_device(pad)
        assert_dims(pad)
    finally:
        output_of(*script, "--uninstall")
    assert clones() == 0
    assert output_of("find", "/etc", "/usr", "-xdev", "-name", "*gestured*") == ""


def test_an_upgrade_keeps_an_edited_config(service, pad, tmp_path):
    edited = "[gesture.brightness]\nfingers = 4\n"
    service.configure(edited)
    old = service.pid
    output_of("dpkg-deb", "--raw-extract", PACKAGE, tmp_path / "next")
    output_of("sed", "-i", "s/^Version: .*/&+next/", tmp_path / "next/DEBIAN/control")
    output_of("dpkg-deb", "-Znone", "--build", tmp_path / "next", tmp_path / "next.deb")

    service.journal.take()
    output_of("dpkg", "--install", tmp_path / "next.deb")
    service.journal.expect_device(pad)
    assert service.pid != old
    assert CONFIG.read_text() == edited
    assert level_after(pad) == 50
    assert_dims(pad, drag(0, -15, fingers=4))


@pytest.mark.parametrize("plugged", ["before the install", "after the install"])
def test_the_account_opens_touch_devices_and_switches_but_no_keyboard(service, keep, plugged):
    devices = {name: keep(Device(description)) for name, (description, _) in MAY_OPEN.items()}
    if plugged == "before the install":
        output_of("/usr/lib/gestured/permissions", "revoke")
        assert not service_can_open(devices["touchpad"].node)
        output_of("/usr/lib/gestured/permissions", "grant")
    opened = {name: service_can_open(device.node) for name, device in devices.items()}
    assert opened == {name: allowed for name, (_, allowed) in MAY_OPEN.items()}


def test_the_service_runs_in_its_sandbox(service, pad):
    status = Path(f"/proc/{service.pid}/status").read_text()
    groups = output_of("ps", "-o", "user=,supgrp=", str(service.pid)).replace(",", " ").split()
    assert set(groups) == {"gestured", "video"}
    assert "CapBnd:\t0000000000000000" in status and "Seccomp:\t2" in status
    assert os.getpriority(os.PRIO_PROCESS, service.pid) < 0
    score = run("systemd-analyze", "security", "--threshold=12", "gestured.service")
    assert score.returncode == 0, score.stdout


def test_the_service_has_a_status_line_and_is_quiet_in_normal_use(service, pad, desktop):
    assert_dims(pad)
    assert_points(pad, desktop)
    assert service["StatusText"]
    assert service.journal.take() == ""
