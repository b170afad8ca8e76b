"""The agent's calls to each indicator, on a real session bus."""

import shutil
from pathlib import Path

import pytest

from harness import (
    Journal,
    Mock,
    Usage,
    assert_dims,
    drag,
    wait_for,
)

SLOW_DRAG = drag(0, -15, 1)


@pytest.fixture
def notifications(part):
    return part("org.freedesktop.Notifications", Notify="ret = args[1] or 41")


@pytest.fixture
def swayosd_client(bus, keep):
    """SwayOSD's server runs, and this writes the script that stands in for its client."""
    keep(Mock(bus, "org.erikreider.swayosd-server", "/", "org.erikreider.swayosd"))
    client = Path("/usr/local/bin/swayosd-client")

    def write(script):
        client.write_text(f"#!/bin/sh\n{script}\n")
        client.chmod(0o755)

    yield write
    client.unlink()


def calls_up_to(bus, member, is_last):
    wait_for(lambda: (calls := bus.calls(member)) and is_last(calls[-1].arguments), member)
    return bus.calls(member)


def shown(arguments):
    """The progress value of a notification."""
    assert arguments[6]["value"]["type"] == "i"
    return arguments[6]["value"]["data"]


def test_a_plasma_that_follows_sysfs_shows_the_level(bus, part, pad, start_agent, backlight):
    part("org.kde.osdService", brightnessChanged="")
    start_agent()
    assert_dims(pad, SLOW_DRAG)
    calls = calls_up_to(bus, "brightnessChanged", lambda x: x == [backlight.level])
    # The monitor's timestamps jitter, so allow one call on top.
    assert 1 < len(calls) <= 30 * (calls[-1].time - calls[0].time) + 2


@pytest.mark.parametrize(
    ("name", "interface", "kind", "percent"),
    [
        ("X-Cinnamon", "org.Cinnamon", "i", 1),
        ("Budgie:GNOME", "org.budgie_desktop.BudgieOSD", "d", 0.01),
        ("Phosh:GNOME", "org.gnome.Shell", "d", 0.01),
    ],
)
def test_a_desktop_with_show_osd_gets_the_level_in_its_own_unit(
    bus, part, user, monkeypatch, pad, start_agent, backlight, name, interface, kind, percent
):
    part(interface, ShowOSD="")
    monkeypatch.setitem(user.environment, "XDG_CURRENT_DESKTOP", name)
    start_agent()
    assert_dims(pad)
    level = {"type": kind, "data": pytest.approx(backlight.level * percent)}
    calls_up_to(bus, "ShowOSD", lambda x: x[0]["level"] == level)
    assert bus.calls("Notify") == []


def test_noctalia_is_left_to_show_the_level_and_mate_is_told_it(
    bus, part, notifications, keep, user, pad, start_agent, backlight
):
    quickshell = user.home / "qs"
    shutil.copy("/bin/sh", quickshell)
    keep(user.start(quickshell, "-c", "sleep 60; :", "noctalia-shell"))
    part("org.mate.PowerManager.Backlight", SetBrightness="")
    start_agent()
    assert_dims(pad)
    calls_up_to(bus, "SetBrightness", lambda x: x == [backlight.level])
    assert bus.calls("Notify") == []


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


def test_swayosd_is_driven_through_its_client(swayosd_client, user, pad, start_agent, backlight):
    log = user.home / "swayosd.log"
    log.unlink(missing_ok=True)
    swayosd_client(f'echo "$@" >>{log}')

    def progress():
        words = log.read_text().splitlines()[-1].split()
        return round(100 * float(words[words.index("--custom-progress") + 1]))

    start_agent()
    assert_dims(pad)
    wait_for(lambda: log.exists() and log.read_text() and progress() == backlight.level, "OSD")


def test_a_swayosd_that_is_too_old_gives_way_to_a_notification(
    bus, swayosd_client, notifications, pad, start_agent, backlight
):
    swayosd_client("exit 1")
    agent = start_agent()
    assert_dims(pad)
    calls_up_to(bus, "Notify", lambda x: shown(x) == backlight.level)
    agent.expect('"swayosd" failed')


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
        pid = user.agent_pid
        usage = Usage(pid)
        usage.wait_until_asleep_for(6)
        assert usage.resident_mb <= 16
    finally:
        user.run(*systemctl, "stop", "test-desktop")
    wait_for(lambda: not Path(f"/proc/{pid}").exists(), "the agent to end with the session")
