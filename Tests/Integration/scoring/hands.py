"""Hands as paths in milliseconds and millimetres: scripted or recorded, and written as evemu."""

import math
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from . import streams
from .streams import CONTACT_X, CONTACT_Y, FINGER_COUNTS, SLOT, TRACKING_ID

Point = tuple[float, float, float]
# Times and places, from its landing to its last frame.
Finger = list[Point]

TOUCH, LEFT = 0x14A, 0x110
X, Y, PRESSURE, CONTACT_PRESSURE = 0x00, 0x01, 0x18, 0x3A
RESOLUTION = 40
SLOTS = 5


def place(finger: Finger, time: float) -> tuple[float, float]:
    index = bisect_right(finger, time, key=lambda point: point[0])
    (t0, x0, y0), (t1, x1, y1) = finger[max(index - 1, 0)], finger[min(index, len(finger) - 1)]
    part = (time - t0) / (t1 - t0) if t1 > t0 else 0
    return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part


def since(finger: Finger, time: float) -> Finger:
    return [(time, *place(finger, time)), *(point for point in finger if point[0] > time)]


def shifted(finger: Finger, time: float = 0, dx: float = 0, dy: float = 0) -> Finger:
    return [(t + time, x + dx, y + dy) for t, x, y in finger]


@dataclass(frozen=True)
class Hand:
    """On a clickpad that reports every `interval`, and measures pressure if `pressures` are given."""

    fingers: list[Finger]
    interval: float
    width: float = 130
    height: float = 80
    pressures: list[int] | None = None

    @property
    def landed(self) -> float:
        return max(finger[0][0] for finger in self.fingers)

    @property
    def end(self) -> float:
        return max(finger[-1][0] for finger in self.fingers)

    def rise(self, start: float) -> float:
        """How far the fingers go up from that time on."""
        return median(place(finger, start)[1] - finger[-1][2] for finger in self.fingers)

    def of(self, fingers: list[Finger]) -> "Hand":
        return replace(self, fingers=fingers)

    def evemu(self) -> str:
        keys = sum(1 << code for code in [TOUCH, LEFT, *FINGER_COUNTS]).to_bytes(96, "little")
        axes = {SLOT: (SLOTS - 1, 0), TRACKING_ID: (65535, 0)}
        axes |= dict.fromkeys([X, CONTACT_X], (round(self.width * RESOLUTION), RESOLUTION))
        axes |= dict.fromkeys([Y, CONTACT_Y], (round(self.height * RESOLUTION), RESOLUTION))
        axes |= dict.fromkeys([PRESSURE, CONTACT_PRESSURE] if self.pressures else [], (255, 0))
        lines = ["N: Scored pad", "I: 0018 0000 0000 0000", "P: 05 00 00 00 00 00 00 00"]
        lines += [f"B: 01 {keys[start : start + 8].hex(' ')}" for start in range(0, 96, 8)]
        lines += [f"B: 03 {sum(1 << code for code in axes).to_bytes(8, 'little').hex(' ')}"]
        lines += [f"A: {code:02x} 0 {top} 0 0 {units}" for code, (top, units) in axes.items()]
        owners: list[int | None] = [None] * SLOTS
        for tick in range(round(self.end / self.interval) + 2):
            stamp = tick * self.interval / 1000
            lines += [
                f"E: {stamp:.6f} {kind:04x} {code:04x} {value}"
                for kind, code, value in self._frame(tick * self.interval, owners)
            ]
        return "\n".join(lines) + "\n"

    def _frame(self, time: float, owners: list[int | None]) -> list[tuple[int, int, int]]:
        down = [n for n, finger in enumerate(self.fingers) if finger[0][0] <= time <= finger[-1][0]]
        waiting = [number for number in down if number not in owners]
        events = []
        for slot, owner in enumerate(owners):
            if owner is None and waiting:
                owner = owners[slot] = waiting.pop(0)
                events += [(3, SLOT, slot), (3, TRACKING_ID, owner)]
            if owner in down:
                x, y = place(self.fingers[owner], time)
                events += [
                    (3, SLOT, slot),
                    (3, CONTACT_X, round(min(max(x, 0), self.width) * RESOLUTION)),
                    (3, CONTACT_Y, round(min(max(y, 0), self.height) * RESOLUTION)),
                ]
                if self.pressures:
                    events += [(3, CONTACT_PRESSURE, self._pressure(owner, time))]
            elif owner is not None:
                owners[slot] = None
                events += [(3, SLOT, slot), (3, TRACKING_ID, -1)]
        events += [(1, code, int(count == len(down))) for code, count in FINGER_COUNTS.items()]
        if self.pressures:
            events += [(3, PRESSURE, self._pressure(down[0], time) if down else 0)]
        return [*events, (1, TOUCH, int(bool(down))), (0, 0, 0)]

    def _pressure(self, number: int, time: float) -> int:
        """A contact lands lightly, and has its whole weight after 30 ms."""
        assert self.pressures
        share = min((time - self.fingers[number][0][0]) / 30, 1)
        return round(35 + (self.pressures[number] - 35) * share)


def recorded(path: Path) -> Hand | None:
    """The fingers of a pad's recording while they touch it; None for a screen's."""
    is_screen, axes, events = streams.parse(path)
    if is_screen:
        return None
    scale = streams.units_per_mm(axes, is_screen)
    slot, is_touched = 0, False
    places: dict[int, list[float]] = {}
    down: dict[int, Finger] = {}
    fingers: list[Finger] = []
    for time, kind, code, value in events:
        if (kind, code) == (3, SLOT):
            slot = value
        elif (kind, code) == (3, TRACKING_ID):
            down.pop(slot, None)
            if value >= 0:
                fingers.append(down.setdefault(slot, []))
        elif kind == 3 and code in (CONTACT_X, CONTACT_Y):
            axis = code - CONTACT_X
            places.setdefault(slot, [0, 0])[axis] = (value - axes[code][0]) / scale[axis]
        elif (kind, code) == (1, TOUCH):
            is_touched = bool(value)
        elif (kind, code) == (0, 0) and is_touched:
            for owner, finger in down.items():
                finger.append((time, places[owner][0], places[owner][1]))
    fingers = [finger for finger in fingers if finger]
    times = [point[0] for point in fingers[0]]
    width, height = (
        (axes[code][1] - axes[code][0]) / units
        for code, units in zip((CONTACT_X, CONTACT_Y), scale, strict=True)
    )
    interval = median(later - time for time, later in pairwise(times))
    return Hand([shifted(finger, -times[0]) for finger in fingers], interval, width, height)


def _stroke(
    random: Random, landings: list[float], first_speed: float, interval: float, length: float
) -> Hand:
    """Fingers that land at `first_speed` mm/s, speed up, and stop before they lift.

    They are spaced and slanted unevenly, go at different rates, and jitter.
    """
    sense, slant = random.choice([-1, 1]), math.radians(random.uniform(-25, 25))
    top_speed = max(random.uniform(50, 200), first_speed)
    distances, speed = [0.0], first_speed
    while distances[-1] < length:
        distances.append(distances[-1] + speed * interval / 1000)
        if len(distances) * interval > max(landings) and distances[-1] > 1.5:
            speed = min(speed + interval, top_speed)
    distances += distances[-1:] * round(random.uniform(0, 150) / interval)
    spacing, start = random.uniform(15, 22), 40 - sense * (length / 2 + random.uniform(-8, 8))
    fingers = []
    for column, landing in zip(random.sample(range(3), len(landings)), landings, strict=True):
        x, y = 40 + column * spacing, start - (column == 1) * 5 + random.uniform(-3, 3)
        rate, lift = random.uniform(0.8, 1.1), random.randint(0, round(25 / interval))
        path = [
            (
                tick * interval,
                x + math.sin(slant) * rate * distance + random.gauss(0, 0.03),
                y + sense * math.cos(slant) * rate * distance + random.gauss(0, 0.03),
            )
            for tick, distance in enumerate(distances + distances[-1:] * lift)
        ]
        fingers.append(since(path, landing))
    return Hand(fingers, interval)


def drag(random: Random, hertz: float | None = None) -> Hand:
    """As measured on a precision touchpad: the third finger lands a median of 22 ms after the
    first and 45 at most, when the hand has gone 0.8 mm and 2.9 at most."""
    interval = 1000 / (hertz or random.choice([60, 90, 125, 144, 240]))
    third = random.triangular(0, 44, 22)
    gone = min(random.lognormvariate(math.log(0.8), 0.65), 2.9)
    speed = min(1000 * gone / max(third, 1), 150)
    return _stroke(
        random, [0, random.uniform(0, third), third], speed, interval, random.uniform(25, 45)
    )


def scroll(random: Random, length: float = 30) -> Hand:
    """As measured on that pad, at 90 Hz: it has gone 1.5 mm a median of 34 ms after its second
    finger lands, and one in ten takes over 102 ms. That finger lands as a drag's does."""
    speed = min(1500 / random.lognormvariate(math.log(34), math.log(3) / 1.28), 200)
    second = random.uniform(0, random.triangular(0, 44, 22))
    hand = _stroke(random, [0, second], speed, 1000 / 90, length)
    first, last = hand.fingers
    return hand.of([[(0, *place(first, second)), *since(first, second)], last])
