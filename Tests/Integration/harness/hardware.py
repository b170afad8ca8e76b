"""The guest's test devices, and frames of events that are ready to be played on them."""

import struct
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from evdev import ecodes as e

from touches.evemu import Description, Event, read_events

DEVICES = Path(__file__).parent.parent / "devices"
INPUT_EVENT = struct.Struct("qqHHi")


class Frame(NamedTuple):
    """One report, packed beforehand so that playing it costs a single write."""

    time: float
    data: bytes

    @classmethod
    def of(cls, time: float, events: Iterable[Event]) -> "Frame":
        report = [*events, (e.EV_SYN, e.SYN_REPORT, 0)]
        return cls(time, b"".join(INPUT_EVENT.pack(0, 0, *event) for event in report))


def read_frames(path: Path) -> list[Frame]:
    frames = []
    events: list[Event] = []
    for time, kind, code, value in read_events(path):
        if (kind, code) == (e.EV_SYN, e.SYN_REPORT):
            frames.append(Frame.of(time, events))
            events = []
        else:
            events.append((kind, code, value))
    return frames


CLICKPAD = Description.load(DEVICES / "clickpad.desc")
BLUETOOTH_PAD = Description.load(DEVICES / "bluetooth-pad.desc")
TWO_SLOT_PAD = Description.load(DEVICES / "two-slot-pad.desc")
TOUCHSCREEN = Description.load(DEVICES / "touchscreen.desc")
# The kernel's Goodix driver declares these keys on every screen.
SCREEN_WITH_KEYS = replace(
    TOUCHSCREEN,
    name="Test Screen With Keys",
    codes=TOUCHSCREEN.codes
    | {(e.EV_KEY, key) for key in (e.KEY_LEFTMETA, *range(e.KEY_F1, e.KEY_F7))},
)
PEN = Description(
    "Test Pen",
    (e.BUS_I2C, 0x1209, 9, 1),
    frozenset({e.INPUT_PROP_DIRECT}),
    frozenset((e.EV_KEY, key) for key in (e.BTN_TOOL_PEN, e.BTN_TOUCH, e.BTN_STYLUS))
    | {(e.EV_ABS, e.ABS_X), (e.EV_ABS, e.ABS_Y)},
    {code: TOUCHSCREEN.axes[code] for code in (e.ABS_X, e.ABS_Y)},
)

# libinput takes a keyboard on the i8042 bus for the laptop's own.
KEYBOARD = Description(
    "Test Keyboard",
    (e.BUS_I8042, 1, 1, 1),
    frozenset(),
    frozenset((e.EV_KEY, key) for key in range(e.KEY_ESC, e.KEY_F10)),
    {},
)
