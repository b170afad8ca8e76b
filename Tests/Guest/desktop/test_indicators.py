"""The agent's calls to each desktop, on a real session bus.

The mocks follow plasma-workspace's shell/osd.h, PowerDevil 6.3's org.kde.ScreenBrightness*.xml,
and mutter 48's org.gnome.Mutter.DisplayConfig.xml and meta-monitor-manager.c.
"""

from pathlib import Path

import pytest

from harness import (
    RESIDENT_LIMIT_MB,
    Bus,
    Journal,
    Mock,
    Usage,
    assert_dims,
    drag,
    wait_for,
)

OSD = ("org.kde.plasmashell", "/org/kde/osdService", "org.kde.osdService")
POWERDEVIL = ("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
MUTTER = ("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig")
NOTIFICATIONS = ("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
SLOW_DRAG = drag(0, -15, 1)


@pytest.fixture
def bus(user, keep):
    return keep(Bus(user))


@pytest.fixture
def notifications(bus, keep):
    mock = keep(Mock(bus, *NOTIFICATIONS))
    mock.add_method("Notify", "susssasa{sv}i", "u", "ret = args[1] or 41")
    return mock


def calls_up_to(bus, member, is_last):
    wait_for(lambda: (calls := bus.calls(member)) and is_last(calls[-1].arguments), member)
    return bus.calls(member)


def shown(arguments):
    """The progress value of a notification."""
    assert arguments[6]["value"]["type"] == "i"
    return arguments[6]["value"]["data"]


def test_plasma_shows_the_level_and_is_told_the_final_one_of_its_internal_display(
    bus, keep, pad, start_agent, backlight
):
    keep(Mock(bus, *OSD)).add_method("brightnessChanged", "i")
    name, root = POWERDEVIL
    powerdevil = keep(Mock(bus, *POWERDEVIL))
    powerdevil.add_property("DisplaysDBusNames", "as 2 display0 display1")
    for path, is_internal in {f"{root}/display0": "false", f"{root}/display1": "true"}.items():
        powerdevil.add_object(path, f"{name}.Display")
        powerdevil.add_property("IsInternal", f"b {is_internal}", path)
        powerdevil.add_property("MaxBrightness", "i 10000", path)
        powerdevil.add_method("SetBrightness", "iu", path=path)
    start_agent()
    assert_dims(pad, SLOW_DRAG)
    calls = calls_up_to(bus, "brightnessChanged", lambda x: x == [backlight.level])
    assert {(call.target, call.signature) for call in calls} == {(OSD, "i")}
    # The monitor's timestamps jitter, so allow one call on top.
    assert 1 < len(calls) <= 30 * (calls[-1].time - calls[0].time) + 2
    for call in wait_for(lambda: bus.calls("SetBrightness"), "SetBrightness"):
        assert call.target == (name, f"{root}/display1", f"{name}.Display")
        assert (call.signature, call.arguments) == ("iu", [backlight.level * 100, 1])


def test_gnome_49_is_told_the_final_level(bus, keep, pad, start_agent, backlight):
    keep(Mock(bus, "org.gnome.Shell", "/org/gnome/Shell"))
    keep(Mock(bus, "org.gnome.Shell.Brightness", "/org/gnome/Shell/Brightness"))
    mutter = keep(Mock(bus, *MUTTER))
    without_backlight = "2 connector s eDP-2 active b true"
    panel = "5 connector s eDP-1 active b true min i 1 max i 100 value i 50"
    mutter.add_property("Backlight", f"(uaa{{sv}}) 7 2 {without_backlight} {panel}")
    mutter.add_method("SetBacklight", "usi")
    start_agent()
    assert_dims(pad)
    for call in wait_for(lambda: bus.calls("SetBacklight"), "SetBacklight"):
        assert call.target == (*MUTTER, MUTTER[0])
        assert (call.signature, call.arguments) == ("usi", [7, "eDP-1", backlight.level])


def test_the_config_chooses_one_notification_that_replaces_itself(
    bus, notifications, pad, start_agent, agent_config, backlight
):
    agent = start_agent('indicator = "none"\n')
    assert_dims(pad)
    agent_config.write_text('indicator = "notification"\n')
    agent.expect("settings: indicator notification")
    assert bus.calls("Notify") == []

    assert_dims(pad, SLOW_DRAG)
    calls = calls_up_to(bus, "Notify", lambda x: shown(x) == backlight.level)
    assert {call.signature for call in calls} == {"susssasa{sv}i"}
    assert [call.arguments[1] for call in calls] == [0] + [41] * (len(calls) - 1)
    assert len(calls) > 1


def test_swayosd_is_driven_through_its_client(bus, keep, user, pad, start_agent, backlight):
    keep(Mock(bus, "org.erikreider.swayosd-server", "/", "org.erikreider.swayosd"))
    log, client = user.home / "swayosd.log", Path("/usr/local/bin/swayosd-client")
    log.unlink(missing_ok=True)
    client.write_text(f'#!/bin/sh\necho "$@" >>{log}\n')
    client.chmod(0o755)

    def progress():
        words = log.read_text().splitlines()[-1].split()
        return round(100 * float(words[words.index("--custom-progress") + 1]))

    try:
        start_agent()
        assert_dims(pad)
        wait_for(lambda: log.exists() and log.read_text() and progress() == backlight.level, "OSD")
    finally:
        client.unlink()


def test_a_graphical_login_starts_an_agent_that_idles_in_little_memory(
    bus, notifications, keep, user, pad, backlight
):
    journal = keep(Journal("_SYSTEMD_USER_UNIT=gestured-agent.service"))
    systemctl = ("systemctl", "--user")
    user.run(*systemctl, "daemon-reload")  # The package may be younger than the login.
    session = ("--unit=test-desktop", "--property=BindsTo=graphical-session.target")
    user.run("systemd-run", "--user", *session, "sleep", "infinity")
    try:
        journal.expect("connected to the service")
        assert_dims(pad)
        calls_up_to(bus, "Notify", lambda x: shown(x) == backlight.level)
        pid = user.run(*systemctl, "show", "--value", "--property=MainPID", "gestured-agent").stdout
        usage = Usage(int(pid))
        usage.wait_until_asleep_for(6)
        assert usage.resident_mb <= RESIDENT_LIMIT_MB
    finally:
        user.run(*systemctl, "stop", "test-desktop")
    wait_for(lambda: not Path(f"/proc/{int(pid)}").exists(), "the agent to end with the session")
