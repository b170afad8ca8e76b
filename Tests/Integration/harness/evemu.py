"""Device descriptions and event frames, read from evemu files."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from evdev import ecodes as e

DEVICES = Path(__file__).parent.parent / "devices"
INPUT_EVENT = struct.Struct("qqHHi")

Event = tuple[int, int, int]


class Frame(NamedTuple):
    """One report, packed beforehand so that playing it costs a single write."""

    time: float
    data: bytes

    @classmethod
    def of(cls, time: float, events: Iterable[Event]) -> "Frame":
        report = [*events, (e.EV_SYN, e.SYN_REPORT, 0)]
        return cls(time, b"".join(INPUT_EVENT.pack(0, 0, *event) for event in report))


class Axis(NamedTuple):
    minimum: int
    maximum: int
    fuzz: int = 0
    flat: int = 0
    resolution: int = 0


@dataclass(frozen=True)
class Description:
    name: str
    ids: tuple[int, ...]
    """Bus, vendor, product and version."""
    properties: frozenset[int]
    codes: frozenset[tuple[int, int]]
    """Event type and code."""
    axes: dict[int, Axis]

    @classmethod
    def load(cls, path: Path) -> "Description":
        name = " ".join(next(_records(path, "N:")))
        ids = tuple(int(word, 16) for word in next(_records(path, "I:")))
        masks: dict[int, list[str]] = defaultdict(list)
        for kind, *mask in _records(path, "B:"):
            masks[int(kind, 16)] += mask
        return cls(
            name,
            ids,
            frozenset(_bits(byte for mask in _records(path, "P:") for byte in mask)),
            frozenset((kind, code) for kind in masks if kind for code in _bits(masks[kind])),
            {int(code, 16): Axis(*map(int, rest)) for code, *rest in _records(path, "A:")},
        )

    @classmethod
    def buttons(cls, name: str, kind: int, *codes: int) -> "Description":
        """A device that has nothing but the given keys or switches."""
        pairs = frozenset((kind, code) for code in codes)
        return cls(name, (e.BUS_HOST, 0, 0, 0), frozenset(), pairs, {})

    @property
    def is_screen(self) -> bool:
        return e.INPUT_PROP_DIRECT in self.properties


def read_frames(path: Path) -> list[Frame]:
    frames = []
    events: list[Event] = []
    for time, kind, code, value, *_ in _records(path, "E:"):
        event = (int(kind, 16), int(code, 16), int(value))
        if event[:2] == (e.EV_SYN, e.SYN_REPORT):
            frames.append(Frame.of(float(time), events))
            events = []
        else:
            events.append(event)
    return frames


def _records(path: Path, tag: str) -> Iterator[list[str]]:
    return (line.split()[1:] for line in path.read_text().splitlines() if line.startswith(tag))


def _bits(mask: Iterable[str]) -> list[int]:
    number = int.from_bytes(bytes.fromhex("".join(mask)), "little")
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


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
