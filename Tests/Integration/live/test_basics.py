"""What every desktop must do after a fresh install, with its stock config.

The tests act only as a user does: they touch, press keys, and change the desktop's own settings.
"""

import time

import pytest
from evdev import ecodes as e

from harness import Light, drag, play, steadily, tap
from harness.live import OUT, Screenshot, wait_until_calm
from harness.live.screen import INDICATOR_LIFETIME

# This drag reaches the top of the range from any level that a desktop starts at.
BRIGHTEN = drag(0, -45, 0.6)
# This drag goes from the top to about a third of the range, where no desktop starts.
DIM = drag(0, 26, 1)
# Seconds for which the guest may stall during a tap, before libinput might take it for a rest.
TAP_TOLERANCE = 0.06
# Seconds for a desktop to apply a setting, and for the agent to pass it on.
SETTING_DELAY = 2


@pytest.fixture
def bright(pad):
    play(pad, BRIGHTEN, tolerance=None)
    time.sleep(1)
    wait_until_calm()
    assert Light().level > 70


def received(session, application, device, script, tolerance=None):
    """The kinds of events that the application gets from a touch."""

    def attempt():
        application.events()
        try:
            play(device, script, tolerance=tolerance)
        finally:
            wait_until_calm()
            session.reset_view()
        return set(application.events())

    return steadily(attempt)


def test_the_agent_runs_and_doctor_finds_no_problem(session, devices):
    doctor = session.user.run("gestured", "doctor", check=False)
    (OUT / f"{session.name}-doctor.txt").write_text(doctor.stdout + doctor.stderr)
    assert session.user.agent_pid
    assert doctor.returncode == 0, doctor.stdout


def test_a_drag_dims_and_the_application_gets_nothing(application, bright, surface, history):
    application.events()
    levels = history.of_drag(surface, DIM)
    assert levels == sorted(levels, reverse=True), "a step against the drag"
    assert levels[-1] < levels[0] - 30
    assert application.events() == []


def test_one_indicator_shows_the_level(session, application, pad, bright):
    if session.name == "gnome-43":
        pytest.skip("GNOME 43 cannot load the extension, which shows the level")
    time.sleep(INDICATOR_LIFETIME)
    before = Screenshot(f"{session.name}-before")
    assert before.pixels
    frames = drag(0, 18, 6).frames(pad.description)
    split = len(frames) * 3 // 4
    play(pad, frames[:split], tail=0, tolerance=None)
    during = Screenshot(f"{session.name}-indicator")
    play(pad, frames[split:], tolerance=None)
    indicators = during.patches_over(before, application.colour)
    print(indicators)
    assert len(indicators) == 1


def test_the_keys_go_on_from_a_drag(session, pad, keyboard, bright, history):
    dragged = history.of_drag(pad, DIM)[-1]
    levels = history.of(lambda: keyboard.press(e.KEY_BRIGHTNESSDOWN))
    assert dragged < 40
    assert levels == sorted(levels, reverse=True), "the key went back to an older level"
    assert dragged - levels[-1] in session.key_steps


def test_tap_to_click_and_natural_scrolling_follow_the_settings(session, application, pad):
    def outcome(is_on):
        session.set_touchpad(pad, taps=is_on, scrolls_naturally=is_on)
        time.sleep(SETTING_DELAY)
        wait_until_calm()
        events = [
            received(session, application, pad, tap(1), TAP_TOLERANCE),
            received(session, application, pad, drag(0, -30, 0.4, fingers=2)),
        ]
        print(f"\nwith both {'on' if is_on else 'off'}: {events}")
        return events

    on, off = [{"press-1", "release-1"}, {"scroll-down"}], [set(), {"scroll-up"}]
    # Whatever the desktop's defaults are, each setting changes in both directions.
    assert [outcome(True), outcome(False), outcome(True)] == [on, off, on]


def test_only_an_excepted_application_gets_the_touch(session, application, devices, bright):
    if session.name == "gnome-43":
        pytest.skip("GNOME 43 cannot load the extension, which names the application")

    def outcome(device):
        level = Light().level
        events = received(session, application, devices[device], drag(0, 12, 0.5))
        return events, Light().level < level

    rule = '[gesture.brightness]\nexcept_in = ["{}"]\n'
    with session.personal_settings(rule.format("test.Plain")):
        on_screen, screen_dims = outcome("screen")
        on_pad, pad_dims = outcome("pad")
    print(f"from the screen {on_screen}, and from the pad {on_pad}")
    assert not screen_dims and not pad_dims
    assert "touch-begin" in on_screen
    assert "swipe" in on_pad or session.takes_three_fingers
    with session.personal_settings(rule.format("test.Other")):
        assert outcome("pad") == (set(), True)
