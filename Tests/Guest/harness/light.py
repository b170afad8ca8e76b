"""Backlights and keyboard lights in sysfs, or in a folder of the same shape."""

import re
from pathlib import Path
from typing import NamedTuple, Self

from .program import wait_for

TRACING = Path("/sys/kernel/tracing")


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
    level: int
    start: float
    end: float


class Writes:
    """Every write to a kernel backlight, timed by a kernel probe on `time.monotonic`'s clock."""

    def __enter__(self) -> Self:
        function = "backlight_device_set_brightness"
        probes = f"p:start {function} level=$arg2:u32\nr:end {function}\n"
        (TRACING / "kprobe_events").write_text(probes)
        (TRACING / "trace_clock").write_text("mono")
        (TRACING / "events/kprobes/enable").write_text("1")
        return self

    def take(self) -> list[Write]:
        trace = (TRACING / "trace").read_text()
        (TRACING / "trace").write_text("")
        found = re.findall(r"([\d.]+): start:.*level=(\d+)\n.* ([\d.]+): end:", trace)
        return [Write(int(level), float(start), float(end)) for start, level, end in found]

    def __exit__(self, *_: object) -> None:
        (TRACING / "events/kprobes/enable").write_text("0")
