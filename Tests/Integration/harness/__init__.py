"""Virtual devices, scripted fingers, a desktop, the daemon and its service, for black-box tests."""

from touches.evemu import Description

from .bus import Bus, Mock, empty_system_bus, system_bus_at, system_bus_proxy
from .checks import assert_dims, assert_points, assert_works_directly, level_after
from .client import Client, wait_until_listening
from .daemon import FORWARDING, GESTURED, JOB, LISTENING, Daemon
from .desktop import Desktop
from .device import Device, clones, is_at_rest, virtual_keyboard
from .faults import (
    failing,
    held_by_a_rival,
    on_machine,
    panel_blanked,
    reads_blocked,
    slowed,
    without_backlight,
    without_uinput,
)
from .hardware import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DEVICES,
    KEYBOARD,
    PEN,
    SCREEN_WITH_KEYS,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    Frame,
    read_frames,
)
from .hid import PEN_SCREEN, PRECISION_PAD, plug
from .light import START, Light, Writes
from .login import Login
from .monitor import Monitor
from .player import LOOSE, perform, play, play_half, share_cpu, steadily
from .process import run, wait_for
from .program import Program
from .rig import Rig
from .scripts import Finger, Script, drag, row, tap
from .service import CONFIG, PACKAGE, SOCKET, Journal, Service, install, purge
from .sound import NORMAL, SoundServer
from .spare import Spare
from .strokes import CLICK, DOWN, DRAGS, PALM, POINT, SCROLL, UP, USES, late_third
from .udev import clone_rule, on_original, systemd_ignoring_backlights
from .usage import Usage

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
    "PALM",
    "PEN",
    "PEN_SCREEN",
    "POINT",
    "PRECISION_PAD",
    "SCREEN_WITH_KEYS",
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
    "assert_works_directly",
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
    "on_machine",
    "on_original",
    "panel_blanked",
    "perform",
    "play",
    "play_half",
    "plug",
    "purge",
    "read_frames",
    "reads_blocked",
    "row",
    "run",
    "share_cpu",
    "slowed",
    "steadily",
    "system_bus_at",
    "system_bus_proxy",
    "systemd_ignoring_backlights",
    "tap",
    "virtual_keyboard",
    "wait_for",
    "wait_until_listening",
    "without_backlight",
    "without_uinput",
]
