"""The daemon's input thread asks for no heap memory while fingers move."""

import os
import sys

import pytest

from harness import CLICKPAD, GESTURED, JOB, TOUCHSCREEN, Daemon, Device, Program, drag, play


@pytest.mark.parametrize("fingers", [1, 2, 3])
@pytest.mark.parametrize("description", [CLICKPAD, TOUCHSCREEN], ids=["pad", "screen"])
def test_steady_motion_allocates_nothing(keep, backlight, tmp_path, description, fingers):
    counter = tmp_path / "count"
    counter.write_bytes(bytes(8))

    def count():
        return int.from_bytes(counter.read_bytes(), sys.byteorder)

    device = keep(Device(description))
    preload = {"LD_PRELOAD": str(JOB / "allocations.so"), "ALLOCATIONS": str(counter)}
    keep(Daemon(env=os.environ | preload)).expect_device(device)
    keep(Program(GESTURED, "watch", "--json")).expect("hello")
    frames = drag(0, -40, 2, fingers=fingers).frames(description)
    play(device, frames[:80], tail=0.05, tolerance=None)
    before, level = count(), backlight.level
    play(device, frames[80:-5], tail=0.05, tolerance=None)
    assert 0 < before == count()
    assert (backlight.level > level) == (fingers == 3)
