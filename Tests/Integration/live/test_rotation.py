"""A drag towards the top of the picture brightens, however the output is turned.

To try a panel that is mounted sideways, boot the guest with
GUEST_KERNEL_OPTIONS=video=Virtual-1:panel_orientation=left_side_up.
"""

import json
import time
from pathlib import Path

import pytest

from harness import Light, drag, play
from harness.live import Screenshot, wait_until_calm

MUTTER = ("org.gnome.Mutter.DisplayConfig", "/org/gnome/Mutter/DisplayConfig")
IS_SIDEWAYS = "panel_orientation=left_side_up" in Path("/proc/cmdline").read_text()
# The side of the panel at which the picture has its top, after each quarter turn counter-clockwise.
TOPS = ((0, -1), (-1, 0), (0, 1), (1, 0))

pytestmark = pytest.mark.only_on("gnome", "plasma", "xorg", "mate")


def turn(session, quarters):
    """Turns the only output as the desktop's display settings do."""
    if session.name in ("xorg", "mate"):
        session.user.run("xrandr", "-o", ("normal", "left", "inverted", "right")[quarters])
    elif session.name == "plasma":
        rotation = ("none", "left", "inverted", "right")[quarters]
        session.user.run("kscreen-doctor", f"output.1.rotation.{rotation}")
    else:
        ask = ("busctl", "--user", "--json=short", "call", *MUTTER, MUTTER[0], "GetCurrentState")
        serial, [(names, modes, _)], *_ = json.loads(session.user.run(*ask).stdout)["data"]
        mode = next(mode[0] for mode in modes if "is-current" in mode[-1])
        layout = [(0, 0, 1.0, quarters, True, [(names[0], mode, {})])]
        method = (f"{MUTTER[0]}.ApplyMonitorsConfig", "uua(iiduba(ssa{sv}))a{sv}")
        session.call(*MUTTER, *method, serial, 1, layout, {})
    time.sleep(1)
    wait_until_calm()


def change_from(device, x, y):
    """How far a drag in this direction on the device moves the level."""
    before = Light().level
    play(device, drag(12 * x, 12 * y, 0.5), tolerance=None)
    time.sleep(1)
    wait_until_calm()
    return Light().level - before


def assert_top_is_at(session, devices, quarters):
    assert Screenshot(f"{session.name}-top-at-{quarters}").pixels
    x, y = TOPS[quarters]
    changes = [change_from(devices["screen"], *way) for way in ((-x, -y), (x, y))]
    print(f"\naway from the top and towards it: {changes}")
    assert changes[0] < -5 and changes[1] > 5


@pytest.mark.skipif(IS_SIDEWAYS, reason="the panel is mounted sideways")
@pytest.mark.parametrize("quarters", [1, 3])
def test_the_screen_turns_with_its_output_and_the_pad_does_not(session, devices, quarters):
    session.start_from(60)
    turn(session, quarters)
    try:
        assert_top_is_at(session, devices, quarters)
        assert change_from(devices["pad"], 0, 1) < -5
    finally:
        turn(session, 0)
    assert change_from(devices["screen"], 0, -1) > 5


@pytest.mark.skipif(not IS_SIDEWAYS, reason="the panel is mounted upright")
def test_a_panel_that_is_mounted_sideways_needs_no_setting(session, devices):
    session.start_from(60)
    assert_top_is_at(session, devices, 1)
