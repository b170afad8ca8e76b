"""Fingers as paths over time, and the events with which a driver would report them."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from . import codes as c
from .evemu import Description, Event

# Millimetres from the top left corner.
Point = tuple[float, float]
# Times and places, from a finger's landing to its lift. It moves straight between them.
FingerPath = list[tuple[float, float, float]]


def place(path: FingerPath, time: float) -> Point:
    """Where the finger is at that time. Outside its path's times it is at the nearer end."""
    index = bisect_right(path, time, key=lambda point: point[0])
    (t0, x0, y0), (t1, x1, y1) = path[max(index - 1, 0)], path[min(index, len(path) - 1)]
    part = (time - t0) / (t1 - t0) if t1 > t0 else 0
    return x0 + (x1 - x0) * part, y0 + (y1 - y0) * part


class Contact(NamedTuple):
    """What the sensor measures of one finger in one scan."""

    place: Point
    pressure: int
    is_palm: bool = False


class Driver:
    """Turns scans into events, as a kernel driver does. The kernel drops the unchanged values.

    Each finger gets a slot. One that finds none is only counted, until a slot is free.
    """

    def __init__(self, device: Description) -> None:
        self.device = device
        axis = device.axes.get(c.ABS_MT_SLOT)
        self.owners: list[int | None] = [None] * (axis.maximum + 1 if axis else 0)

    def report(self, time: float, down: dict[int, Contact], clicked: bool = False) -> list[Event]:
        """One frame without its SYN_REPORT. `down` has the fingers by number; `time` is seconds."""
        events = [
            *(self._slots(down) if self.owners else self._list(down)),
            *self._summary(list(down.values())),
            (c.EV_KEY, c.BTN_LEFT, int(clicked)),
            (c.EV_MSC, c.MSC_TIMESTAMP, int(time * 1e6)),
        ]
        return [event for event in events if event[0] == c.EV_SYN or event[:2] in self.device.codes]

    def _slots(self, down: dict[int, Contact]) -> Iterator[Event]:
        waiting = [number for number in down if number not in self.owners]
        for slot, owner in enumerate(self.owners):
            if owner is None and waiting:
                owner = self.owners[slot] = waiting.pop(0)
            if owner is None:
                continue
            yield c.EV_ABS, c.ABS_MT_SLOT, slot
            if owner in down:
                yield c.EV_ABS, c.ABS_MT_TRACKING_ID, owner
                yield from self._contact(down[owner])
            else:
                yield c.EV_ABS, c.ABS_MT_TRACKING_ID, -1
                self.owners[slot] = None

    def _list(self, down: dict[int, Contact]) -> Iterator[Event]:
        """Multitouch protocol A, which has no slots."""
        for contact in down.values():
            yield from self._contact(contact)
            yield c.EV_SYN, c.SYN_MT_REPORT, 0
        if not down:
            yield c.EV_SYN, c.SYN_MT_REPORT, 0

    def _contact(self, contact: Contact) -> Iterator[Event]:
        yield c.EV_ABS, c.ABS_MT_TOOL_TYPE, c.MT_TOOL_PALM if contact.is_palm else c.MT_TOOL_FINGER
        yield from self._position(contact, c.ABS_MT_POSITION_X, c.ABS_MT_POSITION_Y)
        yield c.EV_ABS, c.ABS_MT_PRESSURE, contact.pressure

    def _summary(self, contacts: list[Contact]) -> Iterator[Event]:
        """The single-touch events that a driver adds to each report."""
        yield c.EV_KEY, c.BTN_TOUCH, int(bool(contacts))
        for tool, count in c.FINGER_COUNTS.items():
            yield c.EV_KEY, tool, int(count == len(contacts))
        if contacts:
            yield from self._position(contacts[0], c.ABS_X, c.ABS_Y)
        yield c.EV_ABS, c.ABS_PRESSURE, contacts[0].pressure if contacts else 0

    def _position(self, contact: Contact, x_code: int, y_code: int) -> Iterator[Event]:
        x, y = self.device.axes[c.ABS_MT_POSITION_X], self.device.axes[c.ABS_MT_POSITION_Y]
        yield c.EV_ABS, x_code, x.minimum + round(contact.place[0] * x.resolution)
        yield c.EV_ABS, y_code, y.minimum + round(contact.place[1] * y.resolution)
