"""The daemon's input thread asks for no heap memory while fingers move."""

import os
import sys

import pytest

from harness import (
    CLICKPAD,
    GESTURED,
    JOB,
    START,
    TOUCHSCREEN,
    Daemon,
    Device,
    Light,
    Program,
    Usage,
    drag,
    play,
    run,
)

# By this frame the touch has been decided, and the first level written.
SETTLED = 50


@pytest.mark.parametrize("description", [CLICKPAD, TOUCHSCREEN], ids=["pad", "screen"])
def test_steady_motion_allocates_nothing(keep, tmp_path, description):
    counter = tmp_path / "count"
    counter.write_bytes(bytes(8))
    # Receiving a uevent may allocate, and each write to a kernel backlight causes one.
    light = Light.create(tmp_path, "backlight/test", START, 1000)
    device = keep(Device(description))
    preload = {"LD_PRELOAD": str(JOB / "allocations.so"), "ALLOCATIONS": str(counter)}
    daemon = keep(Daemon("--sysfs", tmp_path, env=os.environ | preload))
    daemon.expect_device(device)
    keep(Program(GESTURED, "watch", "--json")).expect("hello")
    run("udevadm", "settle")

    def count_after(frames):
        play(device, frames, tail=0.05, tolerance=None)
        Usage(daemon.pid).wait_until_polling()
        return int.from_bytes(counter.read_bytes(), sys.byteorder)

    for fingers in 1, 2, 3:
        frames = drag(0, -40, 1.2, fingers=fingers).frames(description)
        before, level = count_after(frames[:SETTLED]), light.level
        assert 0 < before == count_after(frames[SETTLED:-5]), f"with {fingers} fingers"
        assert (light.level > level) == (fingers == 3)
        play(device, frames[-5:], tolerance=None)
