"""Virtual devices, scripted fingers, a desktop and the daemon, for black-box tests in the guest."""

from .desktop import Desktop, Seen
from .device import Device, is_at_rest
from .evemu import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DEVICES,
    KEYBOARD,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    Description,
    Frame,
    read_frames,
)
from .fingers import Finger, Script, drag, row, tap
from .light import Light, Writes
from .player import Late, play, steadily
from .program import GESTURED, JOB, Daemon, Program, output_of, wait_for
from .udev import systemd_ignoring_backlights, udev_rule

__all__ = [
    "BLUETOOTH_PAD",
    "CLICKPAD",
    "DEVICES",
    "GESTURED",
    "JOB",
    "KEYBOARD",
    "TOUCHSCREEN",
    "TWO_SLOT_PAD",
    "Daemon",
    "Description",
    "Desktop",
    "Device",
    "Finger",
    "Frame",
    "Late",
    "Light",
    "Program",
    "Script",
    "Seen",
    "Writes",
    "drag",
    "is_at_rest",
    "output_of",
    "play",
    "read_frames",
    "row",
    "steadily",
    "systemd_ignoring_backlights",
    "tap",
    "udev_rule",
    "wait_for",
]
