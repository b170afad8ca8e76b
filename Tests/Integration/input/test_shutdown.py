"""The level that a gesture asked for lands before the daemon exits."""

import os

from harness import (
    CLICKPAD,
    LOOSE,
    START,
    Daemon,
    Device,
    Script,
    Usage,
    level_after,
    play,
    row,
    steadily,
    tap,
    wait_for,
)
from harness.player import realtime

TOGGLE = '[gesture.night]\ntype = "tap"\nfingers = 3\naction = "toggle"'


def terminate(daemon):
    daemon.process.terminate()
    assert daemon.process.wait(10) == 0


def test_fade_ends_at_its_target(keep, backlight):
    def attempt():
        backlight.level = START
        with Daemon(config=TOGGLE) as daemon:
            daemon.expect_device(pad)
            play(pad, tap(3), tail=0, tolerance=LOOSE)
            wait_for(lambda: backlight.level < START, "the fade to begin", pause=0.001)
            terminate(daemon)

    pad = keep(Device(CLICKPAD))
    steadily(attempt)
    assert backlight.level == 1


def test_paced_write_is_not_lost(start, backlight):
    rig = start()
    # Each frame is worth several levels, and is too long for the roll of a lifting finger. The rest
    # makes the drag begin at the same frame each time.
    script = Script(*(finger.rest(0.07).move(0, -16, 0.045) for finger in row(3, y=55)))
    final = level_after(rig.device, script)
    assert START < final < 100
    *early, last_but_one, last, _lift = script.frames(CLICKPAD)

    backlight.level = START
    play(rig.device, early, tail=0.1, tolerance=None)
    # The first of these is written at once, so the second must wait its turn.
    usage = Usage(rig.daemon.pid)
    with realtime():
        os.write(rig.device.fd, last_but_one.data + last.data)
        usage.wait_until_polling()
        terminate(rig.daemon)
    assert backlight.level == final
