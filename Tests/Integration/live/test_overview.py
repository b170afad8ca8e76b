"""With the default config, four fingers open the overview while three dim."""

import time

import pytest

from harness import Light, Script, drag, play, row
from harness.live import Screenshot, wait_until_calm
from harness.live.screen import INDICATOR_LIFETIME
from harness.process import wait_for

pytestmark = pytest.mark.only_on("gnome", "gnome-43", "plasma")

# The position of GNOME's overview, from 0 when it is closed to 1 when it is open.
PROGRESS = "Main.overview._overview._controls._stateAdjustment.value"
# Millimetres. GNOME's whole way is 28 mm on a touchpad, and the screen's height on a touchscreen.
TRAVEL = {"pad": 24, "screen": 54}
STAGES = 3


def staged_swipe(device, travel):
    """Yields each time that four fingers have stopped on their way, and lifts them at the end."""
    hand = row(4, y=68, at=(0, 0.014, 0.021, 0.035))
    for finger in hand:
        finger.rest_until(0.06)
        for _ in range(STAGES):
            finger.move(0, -travel / STAGES, 0.2).rest(0.1)
    frames = device.frames(Script(*hand))
    for stage in range(1, STAGES + 1):
        count = sum(frame.time < 0.3 * stage for frame in frames)
        play(device, frames[:count], tail=0, tolerance=None)
        frames = frames[count:]
        wait_until_calm()
        yield stage
    play(device, frames, tolerance=None)


@pytest.mark.only_on("gnome", "gnome-43")
@pytest.mark.parametrize("kind", TRAVEL)
def test_gnomes_overview_follows_four_fingers(session, devices, kind):
    session.reset_view()
    wait_until_calm()
    level, positions = Light().level, []
    for stage in staged_swipe(devices[kind], TRAVEL[kind]):
        positions.append(session.evaluate(PROGRESS))
        assert Screenshot(f"{session.name}-overview-{kind}-{stage}").pixels
    print(f"The overview stood at {positions}")
    wait_for(lambda: session.evaluate(PROGRESS) == 1, "the overview to open", pause=0.3)
    assert Screenshot(f"{session.name}-overview-{kind}-open").pixels
    session.reset_view()
    first, second, third = positions
    assert first > 0.05 and second - first == pytest.approx(third - second, abs=0.03)
    assert second - first > 0.15 and Light().level == level


@pytest.mark.only_on("plasma")
def test_plasmas_screen_takes_four_fingers_for_three(session, devices, customized):
    """The guest's KWin has no overview, so the swipe is the one between desktops."""
    swipe = drag(-50, 0, 0.4, fingers=4)
    play(devices["screen"], swipe, tolerance=None)
    wait_until_calm()
    assert session.view is None
    with session.personal_settings('gesture.brightness.direction = "horizontal"\n'):
        play(devices["screen"], swipe, tolerance=None)
        wait_for(lambda: session.view, "the second desktop", pause=0.3)
    session.reset_view()


def test_three_fingers_still_dim(session, surface):
    wait_until_calm()
    session.start_from(40)
    play(surface, drag(0, -25, 0.4), tolerance=None)
    wait_for(lambda: Light().level > 45, "the panel to brighten", pause=0.3)
    wait_until_calm()
    assert session.view is None


@pytest.mark.only_on("gnome", "plasma")
def test_the_end_of_a_rest_shows_the_level(session, pad, application):
    session.start_from(40)
    time.sleep(INDICATOR_LIFETIME)  # Plasma shows the slider's level too.
    with session.personal_settings("gesture.brightness.after_rest = 300\n"):
        level, before = Light().level, Screenshot(f"{session.name}-before-rest")

        def is_covered(name):
            return Screenshot(f"{session.name}-{name}").patches_over(before, application.colour)

        assert before.share_of(application.colour) > 0.5
        frames = pad.frames(Script(*(finger.rest(0.6) for finger in row(3))))
        play(pad, frames[:-8], tail=0, tolerance=None)
        try:
            wait_for(lambda: is_covered("rest"), "the indicator", 10)
        finally:
            play(pad, frames[-8:], tolerance=None)
        assert Light().level == level
