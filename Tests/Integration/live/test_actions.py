"""Each named action has its effect on the desktop, or is not offered there."""

import json
from contextlib import contextmanager

import pytest

from harness import drag, play, run, wait_for
from harness.live import Application, MusicPlayer, Screenshot, wait_until_calm

pytestmark = [
    pytest.mark.only_on("gnome", "gnome-43", "plasma", "cinnamon", "xfce", "sway"),
    pytest.mark.usefixtures("customized"),
]

BINDING = '[gesture.test]\ntype = "drag"\nfingers = 4\ndirection = "horizontal"\naction = "{}"\n'
NOT_OFFERED = {
    "gnome-43": {"show-desktop"},
    "xfce": {"overview"},
    "sway": {"overview", "show-desktop", "maximize", "minimize"},
}
TELLS_KEYS = ("TELL_KEYS=1",)


@pytest.fixture(scope="module")
def offered(session, devices):
    run("gestured", "allow-keys", session.user.name)
    lines = map(json.loads, session.user.run("gestured", "check", "--json").stdout.splitlines())
    yield {line["action"] for line in lines if line["event"] == "offer"}
    run("gestured", "allow-keys", "--revoke", session.user.name)


@pytest.fixture(scope="module")
def window(session):
    with Application(session, "test.First", variables=TELLS_KEYS) as window:
        yield window


@pytest.fixture
def bound(session, pad, offered):
    """Binds an action, and gives a function that drags forwards (1) or backwards (-1)."""

    def perform(way=1):
        play(pad, drag(20 * way, 0, 0.3, fingers=4), tolerance=None)
        wait_until_calm()

    @contextmanager
    def bound(action):
        if action not in offered:
            with session.personal_settings(BINDING.format(action)):
                assert "neither an interface" in session.user.run("gestured", "check").stdout
            pytest.skip(f"{action} is not offered")
        with session.personal_settings(BINDING.format(action)):
            yield perform

    return bound


def wait_until_covered(session, window, name):
    wait_for(lambda: not window.is_shown, "the window to go", 60, pause=1)
    assert Screenshot(f"{session.name}-{name}").pixels


def test_the_desktop_offers_what_the_manual_says(session, offered):
    print(sorted(offered))
    lacking = NOT_OFFERED.get(session.name, set())
    # KWin has its overview only with OpenGL.
    if session.name == "plasma" and not session.has_opengl:
        lacking = {"overview"}
    assert len(offered) == 15 - len(lacking) and not offered & lacking


@pytest.mark.parametrize(
    ("action", "keys"),
    [("forward", ["alt+Right", "alt+Left"]), ("zoom-in", ["ctrl+KP_Add", "ctrl+KP_Subtract"])],
)
def test_the_application_gets_its_shortcuts(window, bound, action, keys):
    with bound(action) as perform:
        window.events()
        perform()
        perform(-1)
        assert window.events() == [f"key-{each}" for each in keys]


def test_a_real_player_follows(session, bound, keep):
    player = keep(MusicPlayer(session))
    with bound("play-pause") as perform:
        for is_playing in True, False:
            perform()
            wait_for(lambda: player.is_playing == is_playing, "the player", pause=0.3)  # noqa: B023
    with bound("next-track") as perform:
        for way, track in (1, "two"), (-1, "one"):
            perform(way)
            wait_for(lambda: player.track == track, "the track", pause=0.3)  # noqa: B023


def test_workspaces_switch(session, window, bound, keep):
    if session.name == "sway":  # A workspace exists only while it has a window.
        session.user.run("swaymsg", "workspace", "2")
        keep(Application(session, "test.Other"))
        session.user.run("swaymsg", "workspace", "1")
        window.wait_until_shown()
    with bound("next-workspace") as perform:
        perform()
        wait_until_covered(session, window, "next-workspace")
        perform(-1)
        window.wait_until_shown()


@pytest.mark.parametrize("action", ["overview", "show-desktop"])
def test_a_view_comes_and_goes(session, window, bound, action):
    with bound(action) as perform:
        # Cinnamon's overview shrinks a lone window by only a tenth of the screen.
        hardly_shrinks = (session.name, action) == ("cinnamon", "overview")
        threshold = window.share - 0.05 if hardly_shrinks else window.SHOWN_SHARE
        perform()
        wait_for(lambda: window.share < threshold, "the window to shrink or go", 60, pause=1)
        assert Screenshot(f"{session.name}-{action}").pixels
        perform()
        wait_for(lambda: window.share > threshold, "the window to come back", 60, pause=1)


def test_a_window_is_restored_and_maximized(window, bound):
    with bound("maximize") as perform:
        for state in "restored", "maximized":
            window.take()
            perform()
            window.expect(f"is {state}")


def test_windows_switch_and_close(session, window, bound, keep):
    second = keep(Application(session, "test.Second", variables=TELLS_KEYS))
    with bound("switch-windows") as perform:
        perform()
        wait_until_covered(session, second, "switch-windows")
        # sway goes through all windows in turn, and the others go back to the last one.
        for _ in range(3 if session.name == "sway" else 1):
            if not second.is_shown:
                perform()
        second.wait_until_shown()
    with bound("close-window") as perform:
        perform()
        second.expect("is closed")


def test_a_window_is_minimized(session, bound, keep):
    window = keep(Application(session, "test.Third"))
    with bound("minimize") as perform:
        perform()
        wait_until_covered(session, window, "minimize")
