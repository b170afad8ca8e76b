"""An external monitor for the real ddcutil. monitor.c is the monitor, in a sysfs of umockdev's."""

import shutil
import tempfile
from pathlib import Path
from typing import Self

from .daemon import JOB
from .light import Write
from .process import run

WRAPPER = Path("/usr/local/bin/ddcutil")
CARD = "sys/devices/pci0000:00/0000:00:02.0"
FILES = {
    "dev/i2c-7": "",
    f"{CARD}/class": "0x030000",
    f"{CARD}/i2c-7/name": "Test bus",
    f"{CARD}/i2c-7/i2c-dev/i2c-7/name": "Test bus",
    f"{CARD}/i2c-7/i2c-dev/i2c-7/uevent": "DEVNAME=i2c-7",
    f"{CARD}/drm/card0/card0-DP-1/status": "connected",
    "sys/module/i2c_dev/initstate": "live",
    "history": "0 10",
}
LINKS = {
    "sys/bus/i2c/devices/i2c-7": f"{CARD}/i2c-7",
    "sys/class/drm/card0-DP-1": f"{CARD}/drm/card0/card0-DP-1",
    f"{CARD}/i2c-7/i2c-dev/i2c-7/subsystem": "sys/class/i2c-dev",
    f"{CARD}/drm/card0/card0-DP-1/ddc": f"{CARD}/i2c-7",
}
# ddcutil 2 finds a bus's connector by it.
EDID = f"{CARD}/drm/card0/card0-DP-1/edid"


def _edid() -> bytes:
    """The header and the maker TST, then version 1.4 and a digital input, a name and a serial number."""
    fields = {
        0: bytes.fromhex("00ffffffffffff00 5274 01"),
        17: bytes.fromhex("1e 0104 80"),
        57: b"\xfc\0Test Monitor\n",
        75: b"\xff\x001\n",
    }
    block = bytearray(128)
    for offset, field in fields.items():
        block[offset : offset + len(field)] = field
    block[-1] = -sum(block) % 256
    return bytes(block)


class Monitor:
    """On the connector DP-1, at level 10 of 100. It rounds levels to multiples of `step`."""

    def __init__(self, step: int = 1) -> None:
        self._bed = bed = Path(tempfile.mkdtemp())
        for name in FILES | LINKS:
            (bed / name).parent.mkdir(parents=True, exist_ok=True)
        for name, text in FILES.items():
            (bed / name).write_text(text + "\n")
        (bed / EDID).write_bytes(_edid())
        for name, target in LINKS.items():
            (bed / name).symlink_to("../" * name.count("/") + target)
        self._bus = bed / "sys/class/i2c-dev/i2c-7"
        self._bus.parent.mkdir()
        shutil.copy(JOB / "monitor.so", bed)
        run("chmod", "--recursive", "a+rwX", bed)
        # ddcutil 2.2.0 ignores --noverify, and other versions are made to do the same.
        arguments = '"${@/--noverify/--verify}"' if step > 1 else '"$@"'
        WRAPPER.write_text(
            f"#!/bin/bash\nexport UMOCKDEV_DIR={bed} MONITOR_HISTORY={bed}/history\n"
            f"export MONITOR_EDID={bed}/{EDID} MONITOR_STEP={step}\n"
            f"export LD_PRELOAD={bed}/monitor.so:libumockdev-preload.so.0\n"
            f"exec /usr/bin/ddcutil {arguments}\n"
        )
        WRAPPER.chmod(0o755)
        run("modprobe", "i2c-dev")
        self.is_plugged = False
        self.replug()

    @property
    def writes(self) -> list[Write]:
        lines = (self._bed / "history").read_text().splitlines()[1:]
        return [Write(float(time), int(level)) for time, level in map(str.split, lines)]

    def replug(self) -> None:
        """Plugs it in or out. The kernel's stub of a bus makes the uevent that a dock's bus would."""
        self.is_plugged = not self.is_plugged
        if self.is_plugged:
            self._bus.symlink_to(f"../../../{CARD}/i2c-7/i2c-dev/i2c-7")
            run("modprobe", "i2c-stub", "chip_addr=0x10")
        else:
            self._bus.unlink()
            run("rmmod", "i2c-stub")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.is_plugged:
            self.replug()
        WRAPPER.unlink()
        shutil.rmtree(self._bed)
