"""Seeded touches that are no gesture, as untidy as real ones.

The fingers tremble, land while they move, and often share the pad with a resting thumb or palm.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from touches.fingers import FingerPath

from .hands import Hand

# The pressures of libinput's default scale: a finger is above 30, and a palm above 130.
FINGER_PRESSURE, THUMB_PRESSURE, PALM_PRESSURE = (45, 75), (70, 110), (100, 170)
# Frames a second, and what rests on the pad beside the fingers.
RATES, COMPANY = (80, 90, 125, 144), ("alone", "alone", "thumb", "palm")
# How a finger has moved, in millimetres, after so many milliseconds.
Path = Callable[[float], tuple[float, float]]


@dataclass(frozen=True)
class Touch:
    """`measure` names the libinput events whose distance the touch is made for, if any."""

    name: str
    measure: str | None
    hand: Hand


@dataclass(frozen=True)
class Action:
    """Each finger has its place, the times of its landing and lift, and its path."""

    measure: str | None
    fingers: list[tuple[float, float, float, float, Path]]


def _progress(random: Random, duration: float) -> Callable[[float], float]:
    """The share of a stroke that is done at each time. Half of the strokes start at full speed."""
    if random.random() < 0.5:
        return lambda time: min(max(time / duration, 0), 1)
    rest = random.uniform(0, 0.3) * duration

    def eased(time: float) -> float:
        part = min(max((time - rest) / (duration - rest), 0), 1)
        return part * part * (3 - 2 * part)

    return eased


def line(progress: Callable[[float], float], length: float, degrees: float) -> Path:
    dx, dy = length * math.cos(math.radians(degrees)), length * math.sin(math.radians(degrees))
    return lambda time: (dx * progress(time), dy * progress(time))


def row(random: Random, count: int, spread: float) -> list[tuple[float, float, float]]:
    """The places and landing times of fingers side by side."""
    spacing, x, y = random.uniform(15, 21), random.uniform(58, 72), random.uniform(30, 42)
    landings = [0, *(random.uniform(0, spread) for _ in range(count - 1))]
    random.shuffle(landings)
    return [
        (x + (number - (count - 1) / 2) * spacing, y + random.uniform(-4, 4), landing)
        for number, landing in enumerate(landings)
    ]


def stroke(
    random: Random, measure: str, count: int, length: float, degrees: float, duration: float
) -> Action:
    progress, end = _progress(random, duration), duration + random.choice([0, 0, 40, 120])
    return Action(
        measure,
        [
            (
                x,
                y,
                landing,
                end + random.uniform(0, 20),
                line(progress, length * random.uniform(0.92, 1.08), degrees),
            )
            for x, y, landing in row(random, count, 35)
        ],
    )


def point(random: Random) -> Action:
    length = random.uniform(3, 25)
    return stroke(random, "pointer", 1, length, random.uniform(0, 360), random.uniform(120, 500))


def scroll(random: Random) -> Action:
    degrees = random.choice([0, 90, 90, 180, 270, 270]) + random.uniform(-15, 15)
    duration = random.choice([random.uniform(60, 130), random.uniform(130, 500)])
    return stroke(random, "scroll", 2, random.uniform(8, 25), degrees, duration)


def swipe(random: Random) -> Action:
    degrees, count = random.choice([0, 180]) + random.uniform(-15, 15), random.choice([3, 3, 3, 4])
    return stroke(random, "swipe", count, random.uniform(8, 28), degrees, random.uniform(120, 450))


def pinch(random: Random, count: int | None = None) -> Action:
    count, duration = count or random.choice([2, 3]), random.uniform(200, 500)
    progress, tilt = _progress(random, duration), random.uniform(0, 360)
    radius, sense = random.choice([(11, 1), (23, -1)])
    length = sense * random.uniform(6, 12)
    fingers = []
    for number in range(count):
        degrees = tilt + 360 * number / count
        dx, dy = line(lambda _: 1, radius, degrees)(0)
        landing = random.uniform(0, 35) * (number > 0)
        fingers.append((65 + dx, 34 + dy, landing, duration + 30, line(progress, length, degrees)))
    return Action("pinch", fingers)


def tap(random: Random) -> Action:
    """One to three fingers tap once or twice. Some roll or stay too long for libinput's tap."""
    fingers, count, start = [], random.choice([1, 2, 2, 3, 3]), 0.0
    for _ in range(random.choice([1, 1, 2])):
        stay = random.choice([random.uniform(50, 160), random.uniform(50, 320)])
        roll = line(lambda time: time % 400 / 400, random.uniform(0, 2), random.uniform(0, 360))
        for x, y, landing in row(random, count, 35):
            fingers.append((x, y, start + landing, start + stay + random.uniform(0, 25), roll))
        start += 400
    return Action(None, fingers)


def _trembling(
    random: Random, place: tuple[float, float], times: list[float], path: Path, tremor: float
) -> FingerPath:
    return [
        (
            time,
            place[0] + path(time)[0] + random.gauss(0, tremor),
            place[1] + path(time)[1] + random.gauss(0, tremor),
        )
        for time in times
    ]


def _ticks(start: float, end: float, interval: float) -> list[float]:
    first = math.ceil(start / interval)
    return [tick * interval for tick in range(first, max(int(end / interval), first) + 1)]


def touch(random: Random, number: int) -> Touch:
    make: Callable[[Random], Action] = (point, scroll, swipe, pinch, tap, tap)[number % 6]
    action, interval = make(random), 1000 / random.choice(RATES)
    company = random.choice(COMPANY)
    name = f"{make.__name__}-{company}-{number}"
    return Touch(name, action.measure, perform(random, action, interval, company))


def perform(random: Random, action: Action, interval: float, company: str) -> Hand:
    """The action's fingers as they tremble, followed by the thumb or palm that rests beside them."""
    has_pressure, tremor = random.random() < 0.5, random.choice([0, 0.015, 0.04])
    lead = 0 if company == "alone" else random.choice([random.uniform(40, 250), 600])
    fingers, pressures = [], []
    for x, y, landing, lift, path in action.fingers:
        times = _ticks(landing + lead, lift + lead, interval)

        def delayed(time: float, path: Path = path) -> tuple[float, float]:
            return path(time - lead)

        fingers.append(_trembling(random, (x, y), times, delayed, tremor))
        pressures.append(random.randint(*FINGER_PRESSURE))
    if company != "alone":
        thumb = (random.uniform(35, 80), random.uniform(71, 78))
        palm = (random.choice([random.uniform(1, 6), random.uniform(124, 129)]), thumb[1] - 20)
        times = _ticks(0, max(finger[-1][0] for finger in fingers) + 300, interval)
        period, sway = random.uniform(20, 120), random.uniform(0.05, 0.3)

        def wobble(time: float) -> tuple[float, float]:
            return sway * math.sin(time / period), sway * math.sin(time / period / 1.7)

        place = thumb if company == "thumb" else palm
        fingers.append(_trembling(random, place, times, wobble, tremor))
        pressures.append(random.randint(*(THUMB_PRESSURE if company == "thumb" else PALM_PRESSURE)))
    return Hand(fingers, interval, pressures=pressures if has_pressure else None)
