"""Measures the touches in a recording, to tell what gestured's gate did to them."""

import math
from dataclasses import dataclass, field
from pathlib import Path

from touches import codes as c
from touches.evemu import Description, TimedEvent, read_events

POSITION = (c.ABS_MT_POSITION_X, c.ABS_MT_POSITION_Y)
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


def resolution(device: Description) -> tuple[int, int] | None:
    """libinput writes a resolution of 1 where there is none, and recordings carry that on."""
    x, y = (device.axes[axis].resolution if axis in device.axes else 0 for axis in POSITION)
    return (x, y) if min(x, y) > 0 and max(x, y) > 1 else None


def units_per_mm(device: Description) -> tuple[float, float]:
    """Without a resolution, the sizes that gestured assumes."""
    if stated := resolution(device):
        return stated
    axes = [device.axes.get(axis) for axis in POSITION]
    width, height = (axis.maximum - axis.minimum if axis else 1 for axis in axes)
    return (math.hypot(width, height) / 300,) * 2 if device.is_screen else (width / 69, height / 50)


def read(path: Path, has_thumb: bool = False) -> Stream:
    """With `has_thumb`, the contact that lands first is left out."""
    device, events = Description.load(path), read_events(path)
    if has_thumb:
        thumb = next(
            event[1:] for event in events if event[1:3] == (c.EV_ABS, c.ABS_MT_TRACKING_ID)
        )
        events = [event for event in events if event[1:] != thumb]
    stream = Stream(device.is_screen, has_resolution=resolution(device) is not None)
    follow(events, units_per_mm(device), stream)
    return stream


def follow(events: list[TimedEvent], scale: tuple[float, float], stream: Stream) -> None:
    slot = 0
    positions: dict[int, list[float]] = {}
    ids: dict[int, int] = {}
    origins: dict[tuple[int, int], list[float]] = {}
    landed: dict[tuple[int, int], float] = {}
    # Where each contact was when it last had no company.
    alone: dict[tuple[int, int], list[float]] = {}
    keys: set[int] = set()
    for seconds, kind, code, value in events:
        time = seconds * 1000
        if (kind, code) == (c.EV_ABS, c.ABS_MT_SLOT):
            slot = value
        elif (kind, code) == (c.EV_ABS, c.ABS_MT_TRACKING_ID):
            ids[slot] = value
        elif kind == c.EV_ABS and code in POSITION:
            positions.setdefault(slot, [0, 0])[POSITION.index(code)] = (
                value / scale[POSITION.index(code)]
            )
        elif kind == c.EV_KEY and bool(value) != (code in keys):
            keys ^= {code}
            stream.buttons += [time] * (code in c.PHYSICAL_BUTTONS)
        elif (kind, code) == (c.EV_SYN, c.SYN_REPORT):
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
                    touch.fingers, len(down), *(c.FINGER_COUNTS.get(key, 0) for key in keys)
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
