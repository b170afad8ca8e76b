"""Temporary udev rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .program import output_of


@contextmanager
def udev_rule(name: str, text: str) -> Iterator[None]:
    path = Path("/run/udev/rules.d") / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text + "\n")
    output_of("udevadm", "control", "--reload")
    try:
        yield
    finally:
        path.unlink()
        output_of("udevadm", "control", "--reload")


@contextmanager
def systemd_ignoring_backlights() -> Iterator[None]:
    """Each backlight write is a uevent. Emulated, systemd's work on it would stall the player."""
    name = "99-systemd.rules"
    rules = (Path("/lib/udev/rules.d") / name).read_text()
    with udev_rule(name, re.sub(r'(?m)^SUBSYSTEM=="backlight".*', "", rules)):
        # udev's record would keep the tag by which systemd follows the device.
        for record in Path("/run/udev/data").glob("+backlight:*"):
            record.unlink()
        yield
