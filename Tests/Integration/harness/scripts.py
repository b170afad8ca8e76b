"""Finger scripts, in millimetres from the top left corner and in seconds."""

from collections.abc import Iterator, Sequence

from touches.evemu import Description
from touches.fingers import Contact, Driver, Point, place

from .hardware import Frame

FRAME = 0.007
PRESSURE = 60
PALM_PRESSURE = 200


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

    def contact(self, point: Point) -> Contact:
        return Contact(point, PALM_PRESSURE if self.is_palm else PRESSURE, self.is_palm)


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
                number: place(finger.path, time)
                for number, finger in enumerate(self.fingers)
                if finger.path[0][0] <= time < finger.end
            }
            yield time, down, any(start <= time < end for start, end in self.clicks)

    def frames(self, device: Description, period: float = FRAME) -> list[Frame]:
        """What this hardware would report."""
        driver, frames = Driver(device), []
        for time, points, clicked in self.moments(period):
            down = {number: self.fingers[number].contact(at) for number, at in points.items()}
            frames.append(Frame.of(time, driver.report(time, down, clicked)))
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
