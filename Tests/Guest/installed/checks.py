"""The two questions that most tests end with: does the gesture work, and does the pad?"""

from collections.abc import Sequence

from harness import Desktop, Device, Frame, Light, Script, drag, play, wait_for

UP = drag(0, -15, 0.25)
DOWN = drag(0, 15, 0.25)
# It lands away from where it ends on both axes, as a real finger does. The kernel would not repeat
# a value that libinput missed during a grab.
POINT = drag(20, 6, 0.25, fingers=1)


def perform(device: Device, script: Script | Sequence[Frame], tail: float = 0.3) -> None:
    """Plays fingers that land together, so that a late frame changes no decision."""
    play(device, script, tail, tolerance=None)


def halves(device: Device, script: Script = UP) -> tuple[list[Frame], list[Frame]]:
    """Frames that leave the fingers down in mid-gesture, and frames that finish it."""
    frames = script.frames(device.description)
    return frames[: len(frames) // 2], frames[len(frames) // 2 :]


def level_after(device: Device, script: Script = UP) -> int:
    """Where the script leaves a backlight that starts at 50."""
    light = Light()
    light.level = 50
    perform(device, script)
    return light.level


def assert_dims(device: Device, script: Script = UP) -> None:
    """The script raises the backlight."""
    level_after(device, script)
    wait_for(lambda: Light().level > 50, "the backlight to rise", 5)


def assert_points(device: Device, desktop: Desktop) -> None:
    """One finger moves the pointer, and does nothing else."""
    wait_for(lambda: desktop.has_open(device.clone or device.node), "libinput to open the pad")
    desktop.look()
    perform(device, POINT)
    seen = desktop.look()
    assert seen.kinds - {"DEVICE_ADDED", "DEVICE_REMOVED"} == {"POINTER_MOTION"}, seen.text
