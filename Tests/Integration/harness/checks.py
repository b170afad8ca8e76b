"""The two questions that most tests end with: does the gesture work, and does the pad?"""

from .desktop import Desktop
from .device import Device
from .light import START, Light
from .player import LOOSE, play, steadily
from .process import wait_for
from .rig import Rig
from .scripts import Script, tap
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


def assert_works_directly(device: Device, desktop: Desktop) -> None:
    """The desktop gets the very next touch from the original, and on a pad a tap after that."""
    assert not device.is_grabbed
    rig = Rig(desktop, device)
    if device.description.is_screen:
        rig.play(POINT).assert_only_strokes()
    else:
        assert_points(device, desktop)
        assert rig.play(tap(1)).seen.buttons == ["+BTN_LEFT", "-BTN_LEFT"]
