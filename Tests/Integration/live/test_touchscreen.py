"""A GTK 4 list stays still under a drag, however the fingers land, and takes all other touches."""

from contextlib import closing
from itertools import pairwise

import pytest
from evdev import InputDevice
from evdev import ecodes as e

from harness import Finger, Light, Script, drag, play, row, steadily, tap
from harness.live import Application, wait_until_calm
from harness.player import Late

pytestmark = [
    pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg"),
    pytest.mark.usefixtures("customized"),
]

LOW = 20
MT_TOOL_PALM = 2
# Seconds between landings beyond which a stall of the guest has made the hand another one.
LONGEST_GAP = 0.157
# The landing times of the three fingers, and how long they then rest.
HANDS = {
    "together": ((0, 0, 0), 0.05),
    "second-70ms-late": ((0, 0.07, 0.09), 0.05),
    "two-150ms-late": ((0, 0.147, 0.147), 0.7),
    "each-150ms-late": ((0, 0.147, 0.294), 2),
    "third-150ms-late": ((0, 0.02, 0.168), 0.05),
}
USES = {
    "tap": tap(1),
    "long-press": tap(1, 1.5),
    "scroll": drag(0, -20, 0.5, fingers=1),
    "zoom": Script(Finger(57, 40).rest(0.03).move(-25, 0, 0.6), Finger(73, 40).move(25, 0, 0.63)),
}


@pytest.fixture(scope="module", params=["native", "x11"])
def window(session, request):
    if request.param == "x11" and session.name != "gnome":
        pytest.skip("an X11 program is tried under GNOME")
    settings = ["GSK_RENDERER=cairo", "GTK_A11Y=none"] + ["GDK_BACKEND=x11"] * (
        request.param == "x11"
    )
    with Application(session, "test.List", "list_window.py", settings) as window:
        yield window


def play_to(window, screen, script):
    """What the list made of the script. A run in which the landings drifted apart is repeated."""
    frames = script.frames(screen.description)
    landings = sorted(finger.path[0][0] for finger in script.fingers)
    indices = [next(n for n, frame in enumerate(frames) if frame.time >= x) for x in landings]

    def attempt():
        window.events()
        written = play(screen, frames, tolerance=None)
        wait_until_calm()
        times = [written[index] for index in indices]
        if any(later - time > LONGEST_GAP for time, later in pairwise(times)):
            raise Late("the landings drifted apart")
        return set(window.events())

    return steadily(attempt)


@pytest.mark.parametrize("name", HANDS)
def test_nothing_happens_under_a_drag(session, window, devices, name):
    landings, rest = HANDS[name]
    start = max(landings) + 0.06 + rest
    hand = (
        finger.move(0.6, -0.75, 0.06).rest_until(start).move(0, -25, 0.4)
        for finger in row(3, y=55, at=landings)
    )
    session.start_from(LOW)
    if session.name == "gnome":
        session.evaluate("Main.overview.connect('showing', () => globalThis.twitched = true)")
    assert play_to(window, devices["screen"], Script(*hand)) == set()
    assert Light().level > LOW + 3
    assert session.name != "gnome" or not session.evaluate("globalThis.twitched")


def test_other_touches_reach_the_list_as_without_gestured(window, devices, without_gestured):
    def outcomes():
        return {name: play_to(window, devices["screen"], x) for name, x in USES.items()}

    with without_gestured():
        natively = outcomes()
    print(natively)
    assert "clicked" in natively["tap"] and "moved" in natively["scroll"]
    assert "zoomed" in natively["zoom"]
    assert outcomes() == natively


def test_a_finger_waits_briefly_only_where_it_can_be_cancelled(session, window, devices):
    """The second finger is 100 ms late, which is between the two waits of `landing_delay`."""
    hand = (f.rest_until(0.3).move(0, -25, 0.4) for f in row(3, y=55, at=(0, 0.1, 0.1)))
    with closing(InputDevice(devices["screen"].clone)) as clone:
        assert play_to(window, devices["screen"], Script(*hand)) == set()
        forwarded = {(event.code, event.value) for event in iter(clone.read_one, None)}
    if session.name == "plasma":
        assert (e.ABS_MT_TOOL_TYPE, MT_TOOL_PALM) in forwarded
    else:
        assert forwarded == set()
