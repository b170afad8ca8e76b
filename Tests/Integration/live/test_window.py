"""The settings window, worked by keyboard alone."""

import time
from dataclasses import replace

import pytest
from evdev import ecodes as e

from harness import KEYBOARD, Device, drag, run, wait_for
from harness.live import Screenshot, wait_until_calm
from harness.live.session import PATIENCE

pytestmark = [
    pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg"),
    pytest.mark.usefixtures("customized"),
]

HIGH = 90
DIM = drag(0, 12, 1)
TRAVEL = "gesture.brightness.travel"
MORE_KEYS = {(e.EV_KEY, e.KEY_LEFT), (e.EV_KEY, e.KEY_F4)}


@pytest.fixture(scope="module")
def keyboard(session):
    with Device(replace(KEYBOARD, codes=KEYBOARD.codes | MORE_KEYS)) as keyboard:
        run("udevadm", "settle")
        yield keyboard


def is_open(session):
    """An open window follows the service."""
    return session.user.run("pgrep", "--full", "^gestured watch", check=False).returncode == 0


@pytest.fixture(params=["launcher", "preferences"])
def window(session, devices, keyboard, request):
    if request.param == "preferences" and session.name != "gnome":
        pytest.skip("only GNOME has the extension")
    command = {
        "launcher": ("env", "GTK_A11Y=none", "GSK_RENDERER=cairo", "gestured-settings"),
        "preferences": ("gnome-extensions", "prefs", "shell@gestured"),
    }
    with session.user.start(*command[request.param]) as program:
        wait_for(lambda: is_open(session), "the window", PATIENCE, pause=1)
        wait_until_calm()
        yield request.param
        print(program.log)
        assert "JS ERROR" not in program.log
    session.user.run("gestured", "config", "unset", TRAVEL)


def press(keyboard, key, holding):
    keyboard.send([(e.EV_KEY, holding, 1)])
    keyboard.press(key)
    keyboard.send([(e.EV_KEY, holding, 0)])
    wait_until_calm()


def test_the_next_drag_follows_the_speed(session, pad, keyboard, history, window):
    def fall():
        session.start_from(HIGH)
        return HIGH - history.of_drag(pad, DIM)[-1]

    def travel():
        return session.user.run("gestured", "config", "get", TRAVEL).stdout.strip()

    usual = fall()
    press(keyboard, e.KEY_S, holding=e.KEY_LEFTALT)
    for _ in range(3):
        keyboard.press(e.KEY_LEFT)
    wait_for(lambda: travel() == "140", "the slower speed to be saved", 60, pause=1)
    time.sleep(2)  # The agent sends it on.
    slower = fall()
    assert Screenshot(f"{session.name}-{window}").pixels
    print(f"12 mm dim by {usual}, and then by {slower}")
    # 60 mm became 140, and the curve is not quite straight.
    assert 0.3 < slower / usual < 0.6

    if window == "launcher":
        press(keyboard, e.KEY_W, holding=e.KEY_LEFTCTRL)
    else:  # GNOME's own window for preferences has no such shortcut.
        press(keyboard, e.KEY_F4, holding=e.KEY_LEFTALT)
    wait_for(lambda: not is_open(session), "the window to close", 60, pause=1)
