"""Virtual devices, scripted fingers, a desktop, the daemon and its service, for black-box tests."""

from .bus import Bus, Mock, empty_system_bus, system_bus_at, system_bus_proxy
from .checks import assert_dims, assert_points, level_after
from .client import Client, wait_until_listening
from .daemon import FORWARDING, GESTURED, JOB, LISTENING, Daemon
from .desktop import Desktop
from .device import Device, clones, is_at_rest
from .evemu import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DEVICES,
    KEYBOARD,
    PEN,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    Description,
    Frame,
    read_frames,
)
from .faults import (
    failing,
    held_by_a_rival,
    panel_blanked,
    reads_blocked,
    without_backlight,
    without_uinput,
)
from .fingers import Finger, Script, drag, row, tap
from .light import START, Light, Writes
from .login import Login
from .monitor import Monitor
from .player import LOOSE, perform, play, play_half, share_cpu, steadily
from .process import run, wait_for
from .program import Program
from .rig import Rig
from .service import CONFIG, PACKAGE, SOCKET, Journal, Service, install, purge
from .sound import NORMAL, SoundServer
from .spare import Spare
from .strokes import CLICK, DOWN, DRAGS, POINT, SCROLL, UP, USES, late_third
from .udev import clone_rule, on_original, systemd_ignoring_backlights
from .usage import RESIDENT_LIMIT_MB, Usage

__all__ = [
    "BLUETOOTH_PAD",
    "CLICK",
    "CLICKPAD",
    "CONFIG",
    "DEVICES",
    "DOWN",
    "DRAGS",
    "FORWARDING",
    "GESTURED",
    "JOB",
    "KEYBOARD",
    "LISTENING",
    "LOOSE",
    "NORMAL",
    "PACKAGE",
    "PEN",
    "POINT",
    "RESIDENT_LIMIT_MB",
    "SCROLL",
    "SOCKET",
    "START",
    "TOUCHSCREEN",
    "TWO_SLOT_PAD",
    "UP",
    "USES",
    "Bus",
    "Client",
    "Daemon",
    "Description",
    "Desktop",
    "Device",
    "Finger",
    "Frame",
    "Journal",
    "Light",
    "Login",
    "Mock",
    "Monitor",
    "Program",
    "Rig",
    "Script",
    "Service",
    "SoundServer",
    "Spare",
    "Usage",
    "Writes",
    "assert_dims",
    "assert_points",
    "clone_rule",
    "clones",
    "drag",
    "empty_system_bus",
    "failing",
    "held_by_a_rival",
    "install",
    "is_at_rest",
    "late_third",
    "level_after",
    "on_original",
    "panel_blanked",
    "perform",
    "play",
    "play_half",
    "purge",
    "read_frames",
    "reads_blocked",
    "row",
    "run",
    "share_cpu",
    "steadily",
    "system_bus_at",
    "system_bus_proxy",
    "systemd_ignoring_backlights",
    "tap",
    "wait_for",
    "wait_until_listening",
    "without_backlight",
    "without_uinput",
]
