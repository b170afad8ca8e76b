"""A kernel input device made through uinput."""

import os
import struct
from collections.abc import Iterable
from contextlib import suppress
from fcntl import ioctl
from pathlib import Path
from typing import Self
from uuid import uuid4

from evdev import ecodes as e

from touches.evemu import Description, Event

from .hardware import Frame
from .process import run
from .scripts import Script

SYSFS = Path("/sys/devices/virtual/input")

EVIOCGKEY = 0x80604518
EVIOCGMTSLOTS = 0x8104450A
EVIOCGRAB = 0x40044590
UI_DEV_CREATE = 0x5501
UI_DEV_SETUP = 0x405C5503
UI_ABS_SETUP = 0x401C5504
UI_GET_SYSNAME = 0x8040552C
UI_SET_EVBIT = 0x40045564
UI_SET_PHYS = 0x4008556C
UI_SET_PROPBIT = 0x4004556E
UI_SET_CODE_BIT = {
    e.EV_KEY: 0x40045565,
    e.EV_REL: 0x40045566,
    e.EV_ABS: 0x40045567,
    e.EV_MSC: 0x40045568,
    e.EV_SW: 0x4004556D,
}


class Device:
    """Plugged in from construction until `close`. With `settle`, udev knows it at once."""

    def __init__(
        self, description: Description, settle: bool = True, has_phys: bool = True
    ) -> None:
        self.description = description
        self.name = description.name
        self.fd = os.open("/dev/uinput", os.O_RDWR)
        for kind, code in description.codes:
            if kind in UI_SET_CODE_BIT:
                ioctl(self.fd, UI_SET_EVBIT, kind)
                ioctl(self.fd, UI_SET_CODE_BIT[kind], code)
        for bit in description.properties:
            ioctl(self.fd, UI_SET_PROPBIT, bit)
        for code, axis in description.axes.items():
            ioctl(self.fd, UI_ABS_SETUP, struct.pack("H6i", code, 0, *axis))
        ioctl(self.fd, UI_DEV_SETUP, struct.pack("4H80sI", *description.ids, self.name.encode(), 0))
        if has_phys:
            ioctl(self.fd, UI_SET_PHYS, f"test-{uuid4().hex}/input0\0".encode())
        ioctl(self.fd, UI_DEV_CREATE)
        sysname = ioctl(self.fd, UI_GET_SYSNAME, bytes(64)).rstrip(b"\0").decode()
        self.event = next((SYSFS / sysname).glob("event*")).name
        self.node = f"/dev/input/{self.event}"
        if settle:
            run("udevadm", "settle")

    def frames(self, script: Script) -> list[Frame]:
        """What to write to `fd`, and when, for the device to report the script."""
        return script.frames(self.description)

    def repeat(self, frame: Frame | None) -> None:
        """Keeps a frame's contacts down until called with None. uinput does that by itself."""

    def send(self, events: Iterable[Event]) -> None:
        os.write(self.fd, Frame.of(0, events).data)

    def press(self, key: int) -> None:
        """Presses the key and releases it."""
        self.send([(e.EV_KEY, key, 1)])
        self.send([(e.EV_KEY, key, 0)])

    @property
    def clone(self) -> str | None:
        """The node of the daemon's clone of this device, if there is one."""
        for phys in SYSFS.glob("input*/phys"):
            try:
                if phys.read_text().endswith(f"/input-gestured/{self.event}\n"):
                    return f"/dev/input/{next(phys.parent.glob('event*')).name}"
            except (OSError, StopIteration):
                continue  # It is being added or removed.
        return None

    @property
    def clone_identity(self) -> Path:
        """Tells one clone from the next: event numbers are reused, but input numbers are not."""
        assert self.clone, f"{self.name} has no clone"
        return Path("/sys/class/input", Path(self.clone).name).resolve()

    @property
    def is_grabbed(self) -> bool:
        """Asks the kernel by holding the grab for an instant, so do not poll during start-up."""
        with open(self.node, "rb") as node:
            try:
                ioctl(node, EVIOCGRAB, 1)
            except OSError:
                return True
        return False

    def close(self) -> None:
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def clones() -> int:
    return Path("/proc/bus/input/devices").read_text(errors="replace").count("/input-gestured/")


def is_at_rest(node: str) -> bool:
    """Whether the kernel's state of a device has no key down and no contact in any slot."""
    request = struct.pack("65i", e.ABS_MT_TRACKING_ID, *[-1] * 64)
    with open(node, "rb") as device:
        keys = ioctl(device, EVIOCGKEY, bytes(96))
        return not any(keys) and ioctl(device, EVIOCGMTSLOTS, request) == request


def virtual_keyboard() -> str | None:
    """The event node of the service's keyboard, if it has one."""
    for name in Path("/sys/class/input").glob("event*/device/name"):
        with suppress(OSError):  # A device may go while the others are read.
            if name.read_text() == "gestured keys\n":
                return f"/dev/input/{name.parts[-3]}"
    return None
