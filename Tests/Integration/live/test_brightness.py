"""The drag, the panel, the slider and the keys agree."""

import os
import signal
import time
from itertools import pairwise
from statistics import median

import pytest
from evdev import ecodes as e

from harness import Light, drag, play, wait_for
from harness.live import Screenshot, wait_until_calm

pytestmark = pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg")

HIGH = 80
DIM = drag(0, 22, 1)
BRIGHTEN = drag(0, -22, 1)
# A slider's 0 is the panel's level 1, and both ends round.
ROUNDING = 1.5
# A slow desktop's count of levels varies, so the median drag is held to the script's own range.
ROUNDS = 5


def assert_falls(levels, by=10):
    assert levels == sorted(levels, reverse=True), "a step against the drag"
    assert levels[-1] <= levels[0] - by


def assert_slider_agrees(session):
    slider, panel = session.slider, Light().level
    print(f"slider {slider:.1f}, panel {panel}")
    assert abs(slider - panel) <= ROUNDING


def test_a_drag_brightens_with_no_step_back(session, pad, history):
    session.start_from(20)
    assert_falls(history.of_drag(pad, BRIGHTEN)[::-1])


def test_the_slider_follows_a_drag(session, pad, history):
    session.start_from(HIGH)
    assert_falls(history.of_drag(pad, DIM))
    assert_slider_agrees(session)


def test_a_drag_goes_on_from_the_keys(session, pad, keyboard, history):
    def press_thrice():
        for _ in range(3):
            keyboard.press(e.KEY_BRIGHTNESSUP)
            wait_until_calm()

    session.start_from(50)
    assert history.of(press_thrice)[-1] >= 60
    levels = history.of_drag(pad, drag(0, 10, 2))
    assert_falls(levels, by=5)
    assert levels[0] - levels[1] < 8, "it started from the level before the keys"


def test_a_drag_of_a_second_gives_20_levels_or_all_that_the_desktop_takes(session, pad, history):
    def bare_script():
        began = time.monotonic()
        while (elapsed := time.monotonic() - began) < 1:
            session.move_slider(HIGH + (dragged[-1] - HIGH) * elapsed)
            time.sleep(max(0, began + elapsed + 1 / 60 - time.monotonic()))

    ours, bare, ends = [], [], []
    for _ in range(ROUNDS):
        session.start_from(HIGH)
        dragged = history.of_drag(pad, DIM)
        assert_falls(dragged)
        ours.append(len(dragged) - 1)
        ends.append(dragged[-1])
        if min(ours) >= 20:
            break
        session.start_from(HIGH)
        bare.append(len(set(history.of(bare_script))) - 1)
    print(f"{ours} levels from drags, {bare} from a bare script")
    assert max(ends) - min(ends) <= 1, "a drag lost its last level"
    assert median(ours) >= min([20, *bare])


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["killed", "frozen"])
def test_a_drag_outlives_the_agent(session, pad, history, fate):
    frames = drag(0, 22, 2.5).frames(pad.description)
    split = len(frames) // 3

    def interrupted():
        play(pad, frames[:split], tail=0, tolerance=None)
        os.kill(agent, fate)
        play(pad, frames[split:], tail=0, tolerance=None)
        at_lift.append(Light().level)

    session.start_from(HIGH)
    whole = history.of(lambda: play(pad, frames, tail=0, tolerance=None))
    session.start_from(HIGH)
    agent, at_lift = session.user.agent_pid, []
    assert agent
    try:
        levels = history.of(interrupted)
    finally:
        if fate == signal.SIGSTOP:
            os.kill(agent, signal.SIGCONT)
        wait_for(lambda: session.user.agent_pid, "an agent", pause=1)
    # The desktop may still write the levels that it had in hand, so steps back are only counted.
    print(f"{sum(b > a for a, b in pairwise(levels))} steps against the drag")
    assert abs(at_lift[0] - whole[-1]) <= 2
    wait_until_calm()
    assert abs(session.slider - whole[-1]) <= 2, "the agent came back with an old level"
    assert session.may_stall or abs(Light().level - whole[-1]) <= 2


def test_a_drag_works_on_the_lock_screen(session, pad, keyboard, application, history):
    session.start_from(HIGH)
    with session.locked():
        wait_for(lambda: not application.is_shown, "the lock screen", 120, pause=1)
        wait_until_calm()
        keyboard.press(e.KEY_LEFTSHIFT)  # GNOME turns a locked screen off.
        wait_until_calm()
        assert Screenshot(f"{session.name}-locked").pixels
        levels = history.of_drag(pad, DIM)
    application.wait_until_shown()
    assert_falls(levels)
    assert_slider_agrees(session)
