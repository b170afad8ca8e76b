"""Reads evemu files independently of gestured, for measuring what its gate did."""

import math
from dataclasses import dataclass, field
from pathlib import Path

SLOT, CONTACT_X, CONTACT_Y, TRACKING_ID = 0x2F, 0x35, 0x36, 0x39
BUTTONS = range(0x100, 0x140)
FINGER_COUNTS = {0x145: 1, 0x14D: 2, 0x14E: 3, 0x14F: 4, 0x148: 5}
# Millimetres that libinput ignores at the start of a scroll.
DEAD_ZONE = 1.5


@dataclass
class Touch:
    """From a first landing to the last lift. Times are in milliseconds."""

    start: float
    end: float = math.inf
    fingers: int = 1
    moved: float | None = None
    # The furthest that a contact went in the company of another.
    scrolled: float = 0
    # For each number of contacts, the furthest that all of them went while so many were down.
    reach: dict[int, float] = field(default_factory=dict)


@dataclass
class Stream:
    is_screen: bool = False
    has_resolution: bool = False
    touches: list[Touch] = field(default_factory=list)
    landings: list[float] = field(default_factory=list)
    lifts: list[float] = field(default_factory=list)
    # How long each contact stayed.
    stays: list[float] = field(default_factory=list)
    buttons: list[float] = field(default_factory=list)


def resolution(axes: dict[int, list[int]]) -> tuple[int, int] | None:
    """libinput writes a resolution of 1 where there is none, and recordings carry that on."""
    x, y = (sum(axes.get(axis, [])[4:5]) for axis in (CONTACT_X, CONTACT_Y))
    return (x, y) if min(x, y) > 0 and max(x, y) > 1 else None


def units_per_mm(axes: dict[int, list[int]], is_screen: bool) -> tuple[float, float]:
    """Without a resolution, the sizes that gestured assumes."""
    if stated := resolution(axes):
        return stated
    x, y = axes.get(CONTACT_X, [0, 1]), axes.get(CONTACT_Y, [0, 1])
    width, height = x[1] - x[0], y[1] - y[0]
    return (math.hypot(width, height) / 300,) * 2 if is_screen else (width / 69, height / 50)


def parse(path: Path) -> tuple[bool, dict[int, list[int]], list[tuple[float, int, int, int]]]:
    """Whether it is a screen's, its axes and its events."""
    is_screen = False
    axes: dict[int, list[int]] = {}
    events = []
    for words in (
        line.split("#")[0].split() for line in path.read_text(errors="replace").splitlines()
    ):
        if words[:1] == ["P:"]:
            is_screen |= bool(int(words[1], 16) & 2)
        elif words[:1] == ["A:"]:
            axes[int(words[1], 16)] = [int(word) for word in words[2:]]
        elif words[:1] == ["E:"]:
            events.append(
                (float(words[1]) * 1000, int(words[2], 16), int(words[3], 16), int(words[4]))
            )
    return is_screen, axes, events


def read(path: Path, has_thumb: bool = False) -> Stream:
    """With `has_thumb`, the contact in the first slot is left out."""
    is_screen, axes, events = parse(path)
    if has_thumb:
        events.remove(next(event for event in events if event[1:3] == (3, TRACKING_ID)))
    stream = Stream(is_screen, has_resolution=resolution(axes) is not None)
    follow(events, units_per_mm(axes, stream.is_screen), stream)
    return stream


def follow(
    events: list[tuple[float, int, int, int]], scale: tuple[float, float], stream: Stream
) -> None:
    slot = 0
    positions: dict[int, list[float]] = {}
    ids: dict[int, int] = {}
    origins: dict[tuple[int, int], list[float]] = {}
    landed: dict[tuple[int, int], float] = {}
    # Where each contact was when it last had no company.
    alone: dict[tuple[int, int], list[float]] = {}
    keys: set[int] = set()
    for time, kind, code, value in events:
        if (kind, code) == (3, SLOT):
            slot = value
        elif (kind, code) == (3, TRACKING_ID):
            ids[slot] = value
        elif kind == 3 and code in (CONTACT_X, CONTACT_Y):
            positions.setdefault(slot, [0, 0])[code - CONTACT_X] = value / scale[code - CONTACT_X]
        elif kind == 1 and bool(value) != (code in keys):
            keys ^= {code}
            stream.buttons += [time] * (code in BUTTONS)
        elif (kind, code) == (0, 0):
            down = {contact for contact in ids.items() if contact[1] >= 0}
            if down and not origins:
                stream.touches.append(Touch(time))
            stream.landings += [time] * len(down - origins.keys())
            stream.lifts += [time] * len(origins.keys() - down)
            stream.stays += [time - landed[key] for key in origins.keys() - down]
            landed = {key: landed.get(key, time) for key in down}
            here = {key: list(positions.get(key[0], [0, 0])) for key in down}
            alone = {key: alone.get(key, here[key]) for key in down} if len(origins) > 1 else here
            if down or origins:
                touch = stream.touches[-1]
                touch.fingers = max(
                    touch.fingers, len(down), *(FINGER_COUNTS.get(key, 0) for key in keys)
                )
                touch.end = math.inf if down else time
                origins = {key: origins.get(key, here[key]) for key in down}
                travel = [math.dist(here[key], origins[key]) for key in down]
                touch.scrolled = max(
                    [touch.scrolled, *(math.dist(here[x], alone[x]) for x in down)]
                )
                touch.reach[len(down)] = max(touch.reach.get(len(down), 0), min(travel, default=0))
                if touch.moved is None and max(travel, default=0) >= DEAD_ZONE:
                    touch.moved = time
