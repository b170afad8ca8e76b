"""The drag sits out in an excepted application, on a pad that is off, and during a pause."""

import re

import pytest

from harness import Desktop, Light, drag, play, steadily, wait_for
from harness.live import Application, Screenshot, wait_until_calm

pytestmark = [
    pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg"),
    pytest.mark.usefixtures("customized"),
]

HIGH = 80
# Downward, so that no desktop opens its overview and takes the focus.
DIM = drag(0, 22, 0.6)
QUICK_SETTINGS = "Main.panel.statusArea.quickSettings"
SWITCH = f"{QUICK_SETTINGS}.menu._grid.get_children().find(item => item.title === 'Gestures')"


@pytest.fixture
def dims(session, pad):
    session.start_from(HIGH)

    def dims():
        wait_until_calm()
        before = Light().level
        play(pad, drag(0, 8, 0.4), tolerance=None)
        wait_until_calm()
        session.reset_view()
        return Light().level != before

    return dims


@pytest.fixture
def swipe(session, pad):
    """Plays the drag, and gives the kinds of libinput's events and the length of its swipe."""

    def attempt(libinput):
        wait_until_calm()
        libinput.look()
        try:
            play(pad, DIM, tolerance=0.06)
            wait_until_calm()
        finally:
            session.reset_view()
        seen = libinput.look()
        updates = " ".join(seen.details("GESTURE_SWIPE_UPDATE"))
        steps = re.findall(r"/ *(\S+) unaccelerated", updates)
        return seen.kinds, sum(map(float, steps))

    with Desktop() as libinput:
        yield lambda: steadily(lambda: attempt(libinput))


def test_a_drag_reaches_libinput_only_in_an_excepted_window(
    session, application, swipe, without_gestured
):
    with without_gestured():
        native_kinds, native_length = swipe()
    assert native_length > 100
    session.start_from(HIGH)
    before = Light().level
    with session.personal_settings('[gesture.brightness]\nexcept_in = ["*.EXCEPTED"]\n'):
        with Application(session, "test.Excepted"):
            kinds, length = swipe()
        print(f"\na swipe of {length:.0f} units, and {native_length:.0f} without gestured")
        assert (kinds, Light().level) == (native_kinds, before)
        assert length == pytest.approx(native_length, rel=0.05)
        application.wait_until_shown()
        assert swipe() == (set(), 0)
        assert Light().level < before - 10


def test_a_fullscreen_window_pauses_and_a_maximized_one_does_not(session, application, dims):
    with session.personal_settings("[pause]\nfullscreen = true\n"):
        with Application(session, "test.Film") as film:
            assert dims()
            film.make_fullscreen()
            assert not dims()
        application.wait_until_shown()
        assert dims()


def test_a_dry_run_names_the_application_and_never_its_title(session, application):
    with session.user.start("gestured", "--dry-run") as dry_run:
        dry_run.expect("test.Plain")
        with Application(session, "test.Other"):
            dry_run.expect("test.Other")
        application.wait_until_shown()
        assert "Private" not in dry_run.log


def test_a_pad_that_is_switched_off_does_not_dim(session, pad, dims):
    def is_off():
        return "switched off" in session.user.run("gestured", "doctor", check=False).stdout

    clone = pad.clone_identity
    session.switch(pad, False)
    try:
        # Plasma tells of it only by saving a file, for the original and then for the clone.
        wait_for(is_off, "doctor to name the switch", 20, pause=0.5)
        assert not dims()
    finally:
        session.switch(pad, True)
    wait_for(lambda: not is_off(), "the pad to be on", 20, pause=0.5)
    assert dims()
    assert pad.clone_identity == clone


@pytest.mark.only_on("gnome")
def test_the_switch_in_the_quick_settings_pauses_and_follows_the_command(
    session, application, dims
):
    def wait_for_switch(is_on):
        wait_for(lambda: session.evaluate(f"{SWITCH}.checked") == is_on, "the switch", pause=0.3)

    def click(is_on):
        session.evaluate(f"{QUICK_SETTINGS}.menu.open()")
        wait_until_calm()
        x, y = session.evaluate(f"{SWITCH}.get_transformed_position()")
        application.click(x + 40, y + 20)
        wait_for_switch(is_on)
        wait_until_calm()
        assert Screenshot(f"gnome-switch-{'on' if is_on else 'off'}").pixels
        session.evaluate(f"{QUICK_SETTINGS}.menu.close()")

    try:
        click(False)
        assert not dims()
        click(True)
        assert dims()
        session.user.run("gestured", "pause")
        wait_for_switch(False)
    finally:
        session.user.run("gestured", "resume", check=False)
    wait_for_switch(True)
