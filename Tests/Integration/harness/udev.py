"""Temporary udev rules."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from touches.evemu import Description

from .daemon import GESTURED, JOB
from .process import run


@contextmanager
def udev_rule(name: str, text: str) -> Iterator[None]:
    path = Path("/run/udev/rules.d") / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(text + "\n")
    run("udevadm", "control", "--reload")
    try:
        yield
    finally:
        path.unlink()
        run("udevadm", "control", "--reload")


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


def clone_rule() -> AbstractContextManager[None]:
    """The udev rule that gestured ships, pointed at the binary under test."""
    rule = JOB / "systemd/71-gestured-clone.rules"
    return udev_rule(rule.name, rule.read_text().replace("/usr/bin/gestured", str(GESTURED)))


def on_original(description: Description, **properties: str) -> AbstractContextManager[None]:
    """Sets udev properties as a rule that matches a device's parent would: not on its clone."""
    match = f'KERNEL=="event*", ATTRS{{name}}=="{description.name}", ATTRS{{phys}}!="*gestured*"'
    values = ", ".join(f'ENV{{{key}}}="{value}"' for key, value in properties.items())
    return udev_rule("99-test.rules", f"{match}, {values}")
