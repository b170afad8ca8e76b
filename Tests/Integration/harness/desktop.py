"""The desktop's view: real libinput, with tapping on, reading originals and clones alike."""

import re
from typing import Self

from evdev import ecodes as e

from touches.evemu import Description

from .device import Device
from .process import wait_for
from .program import Program

MARKER = Description.buttons("Test Marker", e.EV_KEY, e.KEY_PROG1)
# Newer versions count the repeats of an event before its time.
LINE = re.compile(r"^[ -]event\d+ +([A-Z_]+) +(?:\d+ +)?\+?-?[\d.]+s\s(.*)$", re.MULTILINE)

# A hold does nothing but stop kinetic scrolling, and a frame only groups other events.
INERT = {"GESTURE_HOLD_BEGIN", "GESTURE_HOLD_END", "TOUCH_FRAME"}


class Seen:
    """What libinput reported over a span of time."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.events: list[tuple[str, str]] = LINE.findall(text)

    def details(self, kind: str) -> list[str]:
        return [detail for name, detail in self.events if name == kind]

    @property
    def kinds(self) -> set[str]:
        return {kind for kind, _ in self.events} - INERT

    @property
    def buttons(self) -> list[str]:
        """In order, such as `+BTN_LEFT` for a press and `-BTN_LEFT` for a release."""
        return self._presses("POINTER_BUTTON")

    @property
    def keys(self) -> list[str]:
        return self._presses("KEYBOARD_KEY")

    @property
    def scroll(self) -> float:
        """The distance scrolled along both axes."""
        steps = " ".join(self.details("POINTER_SCROLL_FINGER"))
        return sum(abs(float(step)) for step in re.findall(r"(?:vert|horiz) (\S+?)/", steps))

    @property
    def jumped(self) -> bool:
        return "Touch jump" in self.text

    def _presses(self, kind: str) -> list[str]:
        return [("+" if "pressed" in x else "-") + x.split()[0] for x in self.details(kind)]

    def __repr__(self) -> str:
        return f"Seen({sorted(self.kinds)}, {self.buttons + self.keys}, scroll={self.scroll:.0f})"


class Desktop:
    def __init__(self) -> None:
        self._marker = Device(MARKER)
        self._start()

    def _start(self) -> None:
        command = "stdbuf -oL libinput debug-events --enable-tap --show-keycodes"
        self._libinput = Program(*command.split())
        self._libinput.expect(MARKER.name)

    def look(self) -> Seen:
        """Everything since the last look. A key press marks the end, so nothing is in transit."""
        self._marker.press(e.KEY_PROG1)
        self._libinput.expect(r"KEY_PROG1.*released\n")
        lines = self._libinput.take().splitlines()
        seen = Seen("\n".join(line for line in lines if "KEY_PROG1" not in line))
        if seen.jumped:  # libinput reports only the first few jumps of a device.
            self._libinput.close()
            self._start()
        return seen

    def wait_for_event(self, pattern: str) -> None:
        """The next `look` still includes it."""
        self._libinput.expect(pattern)

    def has_open(self, node: str) -> bool:
        return node in self._libinput.open_files

    def wait_until_open(self, device: Device) -> None:
        """Waits until libinput reads the device, or its clone if it has one."""
        wait_for(
            lambda: self.has_open(device.clone or device.node), f"libinput to open {device.name}"
        )
        self.look()

    def close(self) -> None:
        self._libinput.close()
        self._marker.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
