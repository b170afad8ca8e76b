"""MATE dims an idle screen from the level of the last drag, and comes back to that level."""

import time

import pytest
from evdev import ecodes as e

from harness import Light, drag, wait_for

IDLE_SECONDS = 8


@pytest.fixture
def dims_when_idle(session):
    settings = {"idle-dim-ac": "true", "idle-dim-time": str(IDLE_SECONDS), "idle-brightness": "50"}

    def enable():
        for key, value in settings.items():
            session.user.run("gsettings", "set", "org.mate.power-manager", key, value)

    yield enable
    for key in settings:
        session.user.run("gsettings", "reset", "org.mate.power-manager", key)


@pytest.mark.only_on("mate")
def test_idle_dimming_starts_from_a_drag(pad, keyboard, history, dims_when_idle):
    history.of_drag(pad, drag(0, -45, 0.6))
    keyboard.press(e.KEY_BRIGHTNESSDOWN)  # MATE now remembers a high level.
    time.sleep(2)
    levels = history.of_drag(pad, drag(0, 26, 1))
    dragged = levels[-1]
    assert levels == sorted(levels, reverse=True) and dragged < 40

    def idle_and_return():
        dims_when_idle()
        keyboard.press(e.KEY_LEFTSHIFT)
        wait_for(lambda: Light().level != dragged, "MATE to dim", 6 * IDLE_SECONDS, pause=0.5)
        time.sleep(2)
        keyboard.press(e.KEY_LEFTSHIFT)

    assert history.of(idle_and_return) == pytest.approx([dragged, dragged / 2, dragged], abs=1)
