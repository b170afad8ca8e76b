"""Installing, upgrading and purging the package, and what the service's account may do."""

import dataclasses
import os
import shutil
import signal
from pathlib import Path

from evdev import ecodes as e

from harness import (
    CLICKPAD,
    CONFIG,
    GESTURED,
    JOB,
    KEYBOARD,
    PACKAGE,
    PALM,
    SCREEN_WITH_KEYS,
    START,
    TOUCHSCREEN,
    Description,
    Device,
    Journal,
    Login,
    assert_dims,
    assert_points,
    assert_works_directly,
    clones,
    drag,
    install,
    level_after,
    perform,
    purge,
    run,
    wait_for,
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
    "touchscreen with a few keys": (SCREEN_WITH_KEYS, True),
    "lid": (Description.buttons("Test Lid", e.EV_SW, e.SW_LID), True),
    "tablet mode": (Description.buttons("Test Hinge", e.EV_SW, e.SW_TABLET_MODE), True),
    "jack": (Description.buttons("Test Jack", e.EV_SW, e.SW_HEADPHONE_INSERT), False),
    "keyboard": (KEYBOARD, False),
    "keyboard with a pad": (KEYBOARD_WITH_PAD, False),
    "keyboard with a lid": (KEYBOARD_WITH_LID, False),
}


def state_of(device):
    properties = run("udevadm", "info", "--query=property", device.node).stdout
    return sorted(properties.splitlines()), run("getfacl", "-p", device.node, "/dev/uinput").stdout


def service_can_open(node):
    identity = {"user": "gestured", "group": "gestured", "extra_groups": ["video"]}
    return run("sh", "-c", 'exec <"$0"', node, check=False, **identity).returncode == 0


def test_a_plugged_in_pad_dims_after_install_and_is_as_it_was_after_purge(keep, desktop):
    purge()
    pad = keep(Device(FUZZY_PAD))
    before = state_of(pad)
    assert "LIBINPUT_FUZZ_00=8" in before[0]
    journal = keep(Journal())
    desktop.wait_until_open(pad)
    perform(pad, PALM)

    message = install()
    journal.expect_device(pad)
    assert_dims(pad)
    assert "Four fingers open the overview" in message
    assert run("systemctl", "is-enabled", "gestured").stdout == "enabled\n"
    assert not shutil.which("swift")

    purge()
    assert state_of(pad) == before
    assert clones() == 0
    assert_works_directly(pad, desktop)
    assert run("pgrep", "--exact", "gestured", check=False).stdout == ""
    assert run("getent", "passwd", "gestured", check=False).stdout == ""
    assert run("getent", "group", "gestured", check=False).stdout == ""
    assert run("find", "/etc", "/run", "/usr", "/var", "-xdev", "-name", "*gestured*").stdout == ""


def test_the_install_script_sets_up_the_same_service_and_takes_it_away(keep):
    purge()
    pad, journal = keep(Device(CLICKPAD)), keep(Journal())
    script = ("env", f"GESTURED_BINARY={GESTURED}", JOB / "scripts/install")
    try:
        assert "Four fingers open the overview" in run(*script).stdout
        journal.expect_device(pad)
        assert_dims(pad)
    finally:
        run("/usr/local/lib/gestured/uninstall")
    assert clones() == 0
    assert run("find", "/etc", "/usr", "-xdev", "-name", "*gestured*").stdout == ""


def test_an_upgrade_keeps_an_edited_config(service, pad, tmp_path):
    edited = "[gesture.brightness]\nfingers = 4\n"
    service.configure(edited)
    old = service.pid
    run("dpkg-deb", "--raw-extract", PACKAGE, tmp_path / "next")
    run("sed", "-i", "s/^Version: .*/&+next/", tmp_path / "next/DEBIAN/control")
    run("dpkg-deb", "-Znone", "--build", tmp_path / "next", tmp_path / "next.deb")

    service.journal.take()
    run("dpkg", "--install", tmp_path / "next.deb")
    service.journal.expect_device(pad)
    assert service.pid != old
    assert CONFIG.read_text() == edited
    assert level_after(pad) == START
    assert_dims(pad, drag(0, -15, fingers=4))


def test_a_logged_in_users_agent_follows_the_package(keep):
    def finish():
        wait_for(lambda: "Update gestured" not in run("systemctl").stdout, "the update", pause=0.3)

    def update(verb):
        run("/usr/lib/gestured/update-agents", verb)
        finish()

    purge()
    user = keep(Login("early", terminal=1, shell="env DISPLAY=:9 sleep infinity"))
    manager = run("systemctl", "show", "--value", "--property=MainPID", f"user@{user.uid}").stdout
    os.kill(int(manager), signal.SIGSTOP)  # A hung manager must not hold up the install.
    try:
        install()
    finally:
        os.kill(int(manager), signal.SIGCONT)
    finish()
    first = user.agent_pid
    assert "DISPLAY=:9" in Path(f"/proc/{first}/environ").read_text().split("\0")
    update("start")
    assert user.agent_pid not in (0, first)
    update("stop")
    assert user.agent_pid == 0
    for off, on, scope in ("mask", "unmask", "--user"), ("disable", "enable", "--global"):
        systemctl = user.run if scope == "--user" else run
        systemctl("systemctl", scope, off, "gestured-agent")
        update("start")
        assert user.agent_pid == 0
        systemctl("systemctl", scope, on, "gestured-agent")


def test_the_account_opens_touch_devices_and_switches_but_no_keyboard(service, keep):
    def opened():
        return {name: service_can_open(device.node) for name, device in devices.items()}

    devices = {name: keep(Device(description)) for name, (description, _) in MAY_OPEN.items()}
    allowed = {name: is_allowed for name, (_, is_allowed) in MAY_OPEN.items()}
    assert opened() == allowed
    # Devices that were there before the install get their permissions from this script.
    run("/usr/lib/gestured/permissions", "revoke")
    assert not service_can_open(devices["touchpad"].node)
    run("/usr/lib/gestured/permissions", "grant")
    assert opened() == allowed


def test_the_service_works_quietly_in_its_sandbox(service, pad, desktop):
    assert_dims(pad)
    assert_points(pad, desktop)
    assert service["StatusText"]
    assert service.journal.take() == ""

    status = Path(f"/proc/{service.pid}/status").read_text()
    groups = run("ps", "-o", "user=,supgrp=", str(service.pid)).stdout.replace(",", " ").split()
    assert set(groups) == {"gestured", "video"}
    assert "CapBnd:\t0000000000000000" in status and "Seccomp:\t2" in status
    assert os.getpriority(os.PRIO_PROCESS, service.pid) < 0
    run("systemd-analyze", "security", "--threshold=12", "gestured.service")
