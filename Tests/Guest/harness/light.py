"""Backlights and keyboard lights in sysfs, or in a folder of the same shape."""

from pathlib import Path

from .program import wait_for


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
