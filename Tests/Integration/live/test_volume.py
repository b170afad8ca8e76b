"""A volume drag beside the brightness drag, each with the desktop's own indicator."""

import time
from dataclasses import replace

import pytest
from evdev import ecodes as e

from harness import KEYBOARD, NORMAL, Client, Device, Light, SoundServer, drag, play, wait_for
from harness.live import Screenshot, wait_until_calm

pytestmark = pytest.mark.only_on("gnome", "plasma")

RECIPE = """
[gesture.volume]
type = "drag"
fingers = 4
direction = "vertical"
action = "volume"
"""


def test_the_volume_moves_beside_the_brightness(session, pad, application, keep):
    def indicator(name, fingers):
        time.sleep(4)  # For the last indicator to go.
        before = Screenshot(f"{session.name}-before")
        assert before.pixels
        frames = drag(0, -18, 5, fingers=fingers).frames(pad.description)
        split = len(frames) * 3 // 4
        play(pad, frames[:split], tail=0, tolerance=None)
        during = Screenshot(f"{session.name}-{name}")
        play(pad, frames[split:], tolerance=None)
        wait_until_calm()
        assert during.pixels_unlike(before) > 3000

    def is_turned_down():
        # A volume that is set while WirePlumber first starts can be lost.
        server.pactl("set-sink-volume", "speakers", "30%")
        time.sleep(1)
        return server.volumes()[0] < 0.31 * NORMAL

    session.start_from(30)
    keyboard = keep(Device(replace(KEYBOARD, codes=KEYBOARD.codes | {(e.EV_KEY, e.KEY_VOLUMEUP)})))
    server = keep(SoundServer(session.user))
    feed = keep(Client(request=b"1 status action\n"))
    wait_until_calm()
    wait_for(is_turned_down, "the first volume", 60, pause=1)
    with session.personal_settings(RECIPE):
        feed.expect("status", topic="agent", lights=["volume"])
        panel = Light().level
        indicator("volume", fingers=4)
        dragged = server.volumes()[0]
        assert 0.5 < dragged / NORMAL < 0.62
        assert (Light().level, session.view, feed.events("action")) == (panel, None, [])

        indicator("brightness-beside-volume", fingers=3)
        assert Light().level > panel + 10
        assert server.volumes()[0] == dragged

    keyboard.press(e.KEY_VOLUMEUP)
    wait_for(lambda: server.volumes()[0] != dragged, "the key's volume", pause=0.5)
    step = 100 * (server.volumes()[0] - dragged) / NORMAL
    print(f"dragged to {100 * dragged / NORMAL:.1f}%, and a key adds {step:.1f}")
    assert 0 < step < 7
