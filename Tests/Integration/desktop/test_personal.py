"""A user's own settings and pauses: whose they are, and what they cannot do."""

import os
import re
import shutil
from pathlib import Path

import pytest

from harness import (
    SOCKET,
    UP,
    Login,
    Rig,
    wait_for,
)

INVERTED = "[gesture.brightness]\ninvert = true\n"
OFF = "[gesture.brightness]\nenabled = false\n"
IN_FORCE = "personal settings: in force"


def save(login, text):
    file = login.home / ".config/gestured/gestured.toml"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


@pytest.fixture
def direction(pad, desktop):
    """Which way a drag up moves the level. It reaches the desktop only if it moves nothing."""
    rig, clone = Rig(desktop, pad), pad.clone_identity

    def direction():
        outcome = rig.play(UP)
        assert not outcome.seen.keys
        assert ("GESTURE_SWIPE_BEGIN" in outcome.seen.kinds) == (outcome.change == 0), outcome
        return (outcome.change > 0) - (outcome.change < 0)

    yield direction
    assert pad.clone_identity == clone


def test_settings_and_pauses_hold_only_while_their_user_has_the_seat(
    service, user, start_agent, direction
):
    save(user, INVERTED)
    agent = start_agent()
    service.journal.expect(IN_FORCE)
    assert direction() == -1
    user.run("gestured", "pause", "1h")
    assert "paused: on request, for 1h" in user.run("gestured", "describe").stdout
    assert direction() == 0

    with Login("second", terminal=2) as second:
        second.activate()
        service.journal.expect("no longer paused")
        assert direction() == 1
        save(second, OFF)
        service.journal.take()
        with second.start("gestured", "agent"):
            service.journal.expect(IN_FORCE)
            assert direction() == 0
            with Login("greeter", terminal=3, kind="greeter") as greeter:
                greeter.activate()
                assert direction() == 1
                user.activate()
            assert direction() == -1

    user.run("gestured", "pause")
    assert "note: paused: on request" in user.run("gestured", "doctor", check=False).stdout
    service.journal.expect("paused: on request, until")
    service.journal.take()
    agent.process.kill()
    service.journal.expect("no longer paused")
    assert direction() == 1


def test_saving_applies_and_a_bad_file_gives_one_notification(
    service, user, bus, part, start_agent, direction
):
    part("org.freedesktop.Notifications", Notify="ret = 41")
    start_agent('indicator = "none"')
    file = save(user, INVERTED)
    service.journal.expect(IN_FORCE)
    save(user, '[gesture.brightness]\naction = "keys"\nkeys = "Print"\n')
    service.journal.expect("line 3 is refused, so the last good settings hold")
    assert direction() == -1
    (call,) = wait_for(lambda: bus.calls("Notify"), "the notification")
    assert f"{file}, line 3: gesture.brightness.keys" in call.arguments[4]


def test_a_link_is_followed_before_its_file_is_there(service, pad, user, start_agent):
    link, target = save(user, ""), user.home / "dotfiles/gestured.toml"
    link.unlink()
    link.symlink_to(target)
    try:
        start_agent()
        target.parent.mkdir()
        target.write_text(INVERTED)
        service.journal.expect(IN_FORCE)
    finally:
        link.unlink()
        shutil.rmtree(target.parent, ignore_errors=True)


def test_an_unruly_client_changes_nothing(service, user, pad, start_agent, direction):
    save(user, INVERTED)
    start_agent()
    service.journal.expect(IN_FORCE)
    pid = service.pid
    script = shutil.copy(Path(__file__).with_name("unruly_client.py"), user.home)
    answers = (
        'garbage .*"accepted":false.*\nhuge dropped\nflood dropped\n'
        "keys .*cannot press a power or sleep key"
    )
    assert re.match(answers, user.run("python3", "-IS", script, SOCKET).stdout)
    assert direction() == -1 and service.pid == pid


def test_a_file_is_checked_at_a_lower_priority_than_touches(service, user, pad, start_agent):
    save(user, INVERTED)
    start_agent()
    service.journal.expect(IN_FORCE)
    pid = service.pid
    threads = [int(thread.name) for thread in Path(f"/proc/{pid}/task").iterdir()]
    nice = {thread: os.getpriority(os.PRIO_PROCESS, thread) for thread in threads}
    assert nice.pop(pid) < 0 and set(nice.values()) == {0}


def test_doctor_judges_the_users_own_gestures_once_they_hold(service, user, pad, start_agent):
    def findings():
        return user.run("gestured", "doctor", check=False).stdout

    save(user, "[gesture.brightness]\nenabled = false\n")
    report = findings()
    assert "ok: backlight: " in report and "problem: your personal settings" in report
    start_agent()
    service.journal.expect(IN_FORCE)
    report = findings()
    assert "ok: backlight: " not in report and "ok: personal settings: in force" in report


def test_doctor_and_the_dry_run_say_that_a_broken_file_is_not_in_force(
    service, user, pad, start_agent, keep
):
    save(user, INVERTED)
    start_agent()
    service.journal.expect(IN_FORCE)
    save(user, INVERTED + "travel = far\n")
    report = user.run("gestured", "doctor", check=False).stdout
    assert IN_FORCE not in report and "note: your last good settings stay in force" in report
    keep(user.start("gestured", "--dry-run")).expect("toml:3:.*\nyour last good settings")
