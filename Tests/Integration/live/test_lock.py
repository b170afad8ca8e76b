"""Keys and commands act only while the screen is unlocked, and a drag dims either way."""

import os
import signal
from contextlib import closing

import evdev
import pytest
from evdev import ecodes as e

from harness import CONFIG, Light, drag, play, virtual_keyboard, wait_for
from harness.live import Screenshot, let_settle, wait_until_calm

pytestmark = pytest.mark.only_on(
    "gnome", "plasma", "sway", "hyprland", "xorg", "xfce", "cinnamon", "mate"
)

BINDINGS = """
[gesture.key]
type = "drag"
fingers = 3
direction = "horizontal"
action = "keys"
keys = "KEY_F19"

[gesture.run]
type = "drag"
fingers = 4
direction = "horizontal"
action = "command"
"""
ALL, NO_COMMAND, ONLY_DIMS = {"key", "command", "dim"}, {"key", "dim"}, {"dim"}


@pytest.fixture(scope="module")
def effects(session, devices):
    """Plays the three gestures, and names those that did something."""
    pad, output, before = devices["pad"], session.user.home / "ran", CONFIG.read_text()
    output.write_text("")
    output.chmod(0o666)

    def perform(script):
        play(pad, script, tolerance=None)
        let_settle()

    def effects():
        let_settle()
        runs, level = output.read_text(), Light().level
        perform(drag(25, 0, 0.5))
        perform(drag(25, 0, 0.5, fingers=4))
        perform(drag(0, 8 if level > 40 else -8, 0.4))
        presses = [x for x in iter(keyboard.read_one, None) if (x.type, x.value) == (e.EV_KEY, 1)]
        counts = {
            "key": len(presses),
            "command": len(output.read_text()) - len(runs),
            "dim": Light().level != level,
        }
        print(counts)
        assert max(counts.values()) <= 1
        return {name for name, count in counts.items() if count}

    CONFIG.write_text(BINDINGS)
    command = f'[command.run]\nrun = ["sh", "-c", "echo >>{output}"]\n'
    try:
        # The service replaces its keyboard when the keys change, so it must have the new config first.
        with session.personal_settings(command):
            node = wait_for(virtual_keyboard, "the virtual keyboard", pause=0.3)
            with closing(evdev.InputDevice(node)) as keyboard:
                yield effects
    finally:
        CONFIG.write_text(before)
        let_settle()
        session.reset_view()


def assert_holds_back(lock, effects, screenshot, unlocked=ALL):
    assert effects() == unlocked
    with lock:
        let_settle()
        assert Screenshot(screenshot).pixels
        assert effects() == ONLY_DIMS
    assert effects() == unlocked


def test_the_stock_locker_holds_back_keys_and_commands(session, effects):
    assert_holds_back(session.locked(), effects, f"{session.name}-locker")


@pytest.mark.only_on("xfce")
def test_light_locker_does_too_after_a_switch_back_from_its_greeter(session, effects):
    with session.locked():
        wait_until_calm()
        # For 10 s it shows a notice in the session. It tells neither logind nor the bus.
        session.user.activate()
        wait_until_calm()
        assert "the screen is locked" in session.user.run("gestured", "describe").stdout
        assert effects() == ONLY_DIMS
    assert effects() == ALL


@pytest.mark.only_on("xfce")
def test_xfces_own_screen_saver_does_too(session, effects):
    name = "org.xfce.ScreenSaver"
    bus = "org.freedesktop.DBus"
    owner = (f"{bus}.GetConnectionUnixProcessID", "s", session.screen_saver)
    os.kill(session.call(bus, "/", *owner), signal.SIGTERM)
    with session.user.start("xfce4-screensaver"):
        wait_for(lambda: session.is_owned(name), name, 100, pause=1)
        lock = session.locked_by(name, "xfce4-screensaver-command")
        assert_holds_back(lock, effects, "xfce-screensaver")


@pytest.mark.only_on("sway", "hyprland", "xorg")
def test_a_locker_with_an_unknown_name_does_too(session, application, effects, monkeypatch):
    program, *options = session.locker
    link = session.user.home / "curtain"
    link.symlink_to(f"/usr/bin/{program}")
    monkeypatch.setattr(session, "locker", (link, *options))
    assert_holds_back(session.locked(), effects, f"{session.name}-unknown-locker")


@pytest.mark.only_on("sway")
def test_a_locker_that_crashed_leaves_the_screen_locked(session, application, effects):
    with session.user.start(*session.locker) as locker:
        wait_for(lambda: not application.is_shown, "the lock", pause=1)
        locker.process.send_signal(signal.SIGKILL)
    with_crashed_locker = effects()
    with session.locked():  # A new locker takes the lock over, and can end it.
        wait_until_calm()
    assert (with_crashed_locker, effects()) == (ONLY_DIMS, ALL)


def test_without_the_agent_only_loginds_hint_can_allow_keys(session, effects):
    session.user.run("systemctl", "--user", "stop", "gestured-agent")
    try:
        doctor = session.user.run("gestured", "doctor", check=False).stdout
        if session.name in ("gnome", "plasma"):
            assert "problem: the screen may be locked" not in doctor
            assert_holds_back(session.locked(), effects, f"{session.name}-locker", NO_COMMAND)
        else:
            assert "problem: the screen may be locked" in doctor and "assume_unlocked" in doctor
            assert effects() == ONLY_DIMS
    finally:
        session.user.run("systemctl", "--user", "start", "gestured-agent")
