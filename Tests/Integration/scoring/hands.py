"""Hands as paths in milliseconds and millimetres: scripted or recorded, and written as evemu."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from touches import codes as c
from touches.evemu import Axis, Description, TimedEvent, read_events
from touches.fingers import Contact, Driver, FingerPath, place

from .streams import POSITION, units_per_mm

RESOLUTION = 40


def since(finger: FingerPath, time: float) -> FingerPath:
    return [(time, *place(finger, time)), *(point for point in finger if point[0] > time)]


def shifted(finger: FingerPath, time: float = 0, dx: float = 0, dy: float = 0) -> FingerPath:
    return [(t + time, x + dx, y + dy) for t, x, y in finger]


@dataclass(frozen=True)
class Hand:
    """On a clickpad that reports every `interval`, and measures pressure if `pressures` are given."""

    fingers: list[FingerPath]
    interval: float
    width: float = 130
    height: float = 80
    pressures: list[int] | None = None
    slots: int = 5
    is_external: bool = False
    click: tuple[float, float] = (0, 0)
    """The times between which the pad is pressed down."""

    @property
    def landed(self) -> float:
        return max(finger[0][0] for finger in self.fingers)

    @property
    def end(self) -> float:
        return max(finger[-1][0] for finger in self.fingers)

    def rise(self, start: float) -> float:
        """How far the fingers go up from that time on."""
        return median(place(finger, start)[1] - finger[-1][2] for finger in self.fingers)

    def of(self, fingers: list[FingerPath]) -> "Hand":
        return replace(self, fingers=fingers)

    @property
    def device(self) -> Description:
        x, y = (
            Axis(0, round(mm * RESOLUTION), 0, 0, RESOLUTION) for mm in (self.width, self.height)
        )
        axes = {c.ABS_MT_SLOT: Axis(0, self.slots - 1), c.ABS_MT_TRACKING_ID: Axis(0, 65535)}
        axes |= {c.ABS_X: x, c.ABS_Y: y, c.ABS_MT_POSITION_X: x, c.ABS_MT_POSITION_Y: y}
        if self.pressures:
            axes |= dict.fromkeys([c.ABS_PRESSURE, c.ABS_MT_PRESSURE], Axis(0, 255))
        codes = {(c.EV_KEY, key) for key in (c.BTN_TOUCH, c.BTN_LEFT, *c.FINGER_COUNTS)}
        codes |= {(c.EV_ABS, axis) for axis in axes}
        properties = frozenset({c.INPUT_PROP_POINTER, c.INPUT_PROP_BUTTONPAD})
        bus = c.BUS_BLUETOOTH if self.is_external else c.BUS_I2C
        return Description("Scored pad", (bus, 0, 0, 0), properties, frozenset(codes), axes)

    def evemu(self) -> str:
        driver = Driver(self.device)
        events: list[TimedEvent] = []
        for tick in range(round(self.end / self.interval) + 2):
            time = tick * self.interval
            down = {
                number: self._contact(number, time)
                for number, finger in enumerate(self.fingers)
                if finger[0][0] <= time <= finger[-1][0]
            }
            is_clicked = self.click[0] <= time < self.click[1]
            frame = [*driver.report(time / 1000, down, is_clicked), (c.EV_SYN, c.SYN_REPORT, 0)]
            events += [(time / 1000, *event) for event in frame]
        return driver.device.evemu(events)

    def _contact(self, number: int, time: float) -> Contact:
        """A contact stays on the pad, lands lightly, and has its whole weight after 30 ms."""
        x, y = place(self.fingers[number], time)
        share = min((time - self.fingers[number][0][0]) / 30, 1)
        pressure = round(35 + (self.pressures[number] - 35) * share) if self.pressures else 0
        return Contact((min(max(x, 0), self.width), min(max(y, 0), self.height)), pressure)


def recorded(path: Path) -> Hand | None:
    """The fingers of a pad's recording while they touch it; None for a screen's."""
    device, events = Description.load(path), read_events(path)
    if device.is_screen:
        return None
    axes, scale = device.axes, units_per_mm(device)
    slot, is_touched = 0, False
    places: dict[int, list[float]] = {}
    down: dict[int, FingerPath] = {}
    fingers: list[FingerPath] = []
    for seconds, kind, code, value in events:
        time = seconds * 1000
        if (kind, code) == (c.EV_ABS, c.ABS_MT_SLOT):
            slot = value
        elif (kind, code) == (c.EV_ABS, c.ABS_MT_TRACKING_ID):
            down.pop(slot, None)
            if value >= 0:
                fingers.append(down.setdefault(slot, []))
        elif kind == c.EV_ABS and code in POSITION:
            axis = POSITION.index(code)
            places.setdefault(slot, [0, 0])[axis] = (value - axes[code].minimum) / scale[axis]
        elif (kind, code) == (c.EV_KEY, c.BTN_TOUCH):
            is_touched = bool(value)
        elif (kind, code) == (c.EV_SYN, c.SYN_REPORT) and is_touched:
            for owner, finger in down.items():
                finger.append((time, places[owner][0], places[owner][1]))
    fingers = [finger for finger in fingers if finger]
    times = [point[0] for point in fingers[0]]
    width, height = (
        (axes[code].maximum - axes[code].minimum) / units
        for code, units in zip(POSITION, scale, strict=True)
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
