"""Finger scripts, in millimetres from the top left corner and in seconds."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from evdev import ecodes as e

from .evemu import Description, Event, Frame

Point = tuple[float, float]

FRAME = 0.007
PRESSURE = 60
PALM_PRESSURE = 200
MT_TOOL_FINGER, MT_TOOL_PALM = 0, 2
TOOLS = (
    e.BTN_TOOL_FINGER,
    e.BTN_TOOL_DOUBLETAP,
    e.BTN_TOOL_TRIPLETAP,
    e.BTN_TOOL_QUADTAP,
    e.BTN_TOOL_QUINTTAP,
)


class Finger:
    """Lands at a place and time, follows straight legs, and lifts after the last.

    A palm is flagged as one, and presses hard, on hardware that can tell either.
    """

    def __init__(self, x: float, y: float, at: float = 0, is_palm: bool = False) -> None:
        self.path = [(at, x, y)]
        self.is_palm = is_palm

    @property
    def end(self) -> float:
        return self.path[-1][0]

    def move(self, dx: float, dy: float, seconds: float) -> "Finger":
        time, x, y = self.path[-1]
        if seconds > 0:
            self.path.append((time + seconds, x + dx, y + dy))
        return self

    def rest(self, seconds: float) -> "Finger":
        return self.move(0, 0, seconds)

    def rest_until(self, time: float) -> "Finger":
        return self.rest(time - self.end)

    def position(self, time: float) -> Point | None:
        for (start, x0, y0), (end, x1, y1) in pairwise(self.path):
            if start <= time < end:
                part = (time - start) / (end - start)
                return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part
        return None


class Script:
    """Fingers, and the spans of time during which the pad is pressed down."""

    def __init__(self, *fingers: Finger, clicks: Sequence[tuple[float, float]] = ()) -> None:
        self.fingers = fingers
        self.clicks = clicks

    def moments(self, period: float = FRAME) -> Iterator[tuple[float, dict[int, Point], bool]]:
        """For each scan: its time, the fingers that are down by number, and the pad's button."""
        for tick in range(int(max(finger.end for finger in self.fingers) / period) + 2):
            time = tick * period + 1e-9
            down = {
                number: point
                for number, finger in enumerate(self.fingers)
                if (point := finger.position(time))
            }
            yield time, down, any(start <= time < end for start, end in self.clicks)

    def frames(self, device: Description, period: float = FRAME) -> list[Frame]:
        """What this hardware would report. The kernel drops the values that did not change."""
        slots = _Slots(device, self.fingers)
        frames = []
        for time, points, clicked in self.moments(period):
            down = {number: _units(device, point) for number, point in points.items()}
            events = [
                *slots.report(down),
                *_summary(list(down.values())),
                (e.EV_KEY, e.BTN_LEFT, clicked),
                (e.EV_MSC, e.MSC_TIMESTAMP, int(time * 1e6)),
            ]
            known = (x for x in events if x[0] == e.EV_SYN or x[:2] in device.codes)
            frames.append(Frame.of(time, known))
        return frames


def row(count: int, x: float = 65, y: float = 40, at: float | Sequence[float] = 0) -> list[Finger]:
    """Fingers side by side, centred on a point, that land at one time or each at its own."""
    times = at if isinstance(at, Sequence) else [at] * count
    return [Finger(x + 16 * (i - (count - 1) / 2), y, time) for i, time in enumerate(times)]


def drag(dx: float, dy: float, seconds: float = 0.4, fingers: int = 3) -> Script:
    """Fingers land together and move in a line through the middle of the device. Up is -dy."""
    hand = row(fingers, 65 - dx / 2, 40 - dy / 2)
    return Script(*(finger.rest(0.02).move(dx, dy, seconds) for finger in hand))


def tap(fingers: int, seconds: float = 0.08) -> Script:
    return Script(*(finger.rest(seconds) for finger in row(fingers)))


def _units(device: Description, point: Point) -> tuple[int, int]:
    x, y = device.axes[e.ABS_MT_POSITION_X], device.axes[e.ABS_MT_POSITION_Y]
    return x.minimum + round(point[0] * x.resolution), y.minimum + round(point[1] * y.resolution)


def _contact(finger: Finger, x: int, y: int) -> Iterator[Event]:
    yield e.EV_ABS, e.ABS_MT_TOOL_TYPE, MT_TOOL_PALM if finger.is_palm else MT_TOOL_FINGER
    yield e.EV_ABS, e.ABS_MT_POSITION_X, x
    yield e.EV_ABS, e.ABS_MT_POSITION_Y, y
    yield e.EV_ABS, e.ABS_MT_PRESSURE, PALM_PRESSURE if finger.is_palm else PRESSURE


def _summary(points: list[tuple[int, int]]) -> Iterator[Event]:
    """The single-touch events that a driver adds to each report."""
    yield e.EV_KEY, e.BTN_TOUCH, bool(points)
    for count, tool in enumerate(TOOLS, 1):
        yield e.EV_KEY, tool, count == len(points)
    if points:
        yield e.EV_ABS, e.ABS_X, points[0][0]
        yield e.EV_ABS, e.ABS_Y, points[0][1]
    yield e.EV_ABS, e.ABS_PRESSURE, PRESSURE if points else 0


class _Slots:
    """Gives each finger a slot. One that finds none is only counted, until a slot frees."""

    def __init__(self, device: Description, fingers: Sequence[Finger]) -> None:
        self.fingers = fingers
        axis = device.axes.get(e.ABS_MT_SLOT)
        self.owners: list[int | None] = [None] * (axis.maximum + 1 if axis else 0)

    def report(self, down: dict[int, tuple[int, int]]) -> Iterator[Event]:
        if not self.owners:  # Protocol A
            for number, point in down.items():
                yield from _contact(self.fingers[number], *point)
                yield e.EV_SYN, e.SYN_MT_REPORT, 0
            if not down:
                yield e.EV_SYN, e.SYN_MT_REPORT, 0
        waiting = [number for number in down if number not in self.owners]
        for slot, owner in enumerate(self.owners):
            if owner is None and waiting:
                owner = self.owners[slot] = waiting.pop(0)
            if owner is None:
                continue
            yield e.EV_ABS, e.ABS_MT_SLOT, slot
            if owner in down:
                yield e.EV_ABS, e.ABS_MT_TRACKING_ID, owner
                yield from _contact(self.fingers[owner], *down[owner])
            else:
                yield e.EV_ABS, e.ABS_MT_TRACKING_ID, -1
                self.owners[slot] = None
