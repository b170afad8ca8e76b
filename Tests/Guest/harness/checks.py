"""The two questions that most tests end with: does the gesture work, and does the pad?"""

from .desktop import Desktop
from .device import Device
from .fingers import Script
from .light import START, Light
from .player import LOOSE, play, steadily
from .process import wait_for
from .rig import Rig
from .strokes import POINT, UP


def level_after(device: Device, script: Script = UP) -> int:
    """Where the script leaves a backlight that starts at `START`."""

    def attempt() -> int:
        Light().level = START
        play(device, script, tolerance=LOOSE)
        return Light().level

    return steadily(attempt)


def assert_dims(device: Device, script: Script = UP) -> None:
    """The script raises the backlight."""
    level_after(device, script)
    wait_for(lambda: Light().level > START, "the backlight to rise", 5)


def assert_points(device: Device, desktop: Desktop) -> None:
    """One finger moves the pointer, and does nothing else."""
    outcome = Rig(desktop, device).play(POINT)
    outcome.assert_only("POINTER_MOTION")
    assert outcome.change == 0, outcome
