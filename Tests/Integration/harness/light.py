"""Backlights and keyboard lights in sysfs, or in a folder of the same shape."""

from pathlib import Path
from typing import NamedTuple

from .process import wait_for
from .program import Program

# The level at which a test starts.
START = 50


class Light:
    """By default the guest's panel, a kernel backlight with levels 0 to 100."""

    def __init__(self, folder: Path = Path("/sys/class/backlight/acpi_video0")) -> None:
        self.folder = folder

    @classmethod
    def create(cls, sysfs: Path, path: str, level: int, maximum: int) -> "Light":
        """Makes a light for `--sysfs`, at a path such as `leds/test::kbd_backlight`."""
        folder = sysfs / "class" / path
        folder.mkdir(parents=True)
        for name, value in {"brightness": level, "max_brightness": maximum, "type": "raw"}.items():
            (folder / name).write_text(f"{value}\n")
        (folder / "actual_brightness").symlink_to("brightness")
        return cls(folder)

    @property
    def level(self) -> int:
        # A plain file is empty for an instant while it is rewritten.
        return int(wait_for((self.folder / "brightness").read_text().split, "a level")[0])

    @level.setter
    def level(self, value: int) -> None:
        (self.folder / "brightness").write_text(f"{value}\n")


class Write(NamedTuple):
    time: float
    """When it was done, on the clock of `time.monotonic`."""
    level: int


class Writes(Program):
    """Watches the panel. A kernel probe would be more exact, but patching code can hang QEMU."""

    def __init__(self) -> None:
        watcher = Path(__file__).with_name("watch_light.py")
        super().__init__("python3", "-IS", watcher, Light().folder)
        self.expect("\n")

    def since_start(self) -> list[Write]:
        lines = map(str.split, self.log.splitlines()[1:])
        return [Write(float(time), int(level)) for time, level in lines]
