"""An application under the fingers."""

import signal
import time
from collections.abc import Sequence
from itertools import cycle, product
from pathlib import Path

from evdev import ecodes as e

from touches.evemu import Axis, Description

from ..device import Device
from ..process import wait_for
from ..program import Program
from .screen import HEIGHT, WIDTH, Screenshot
from .session import PATIENCE, Session, wait_until_calm

MOUSE = Description(
    "Test Mouse",
    (e.BUS_USB, 0x1209, 0x10, 1),
    frozenset(),
    frozenset(
        [(e.EV_ABS, e.ABS_X), (e.EV_ABS, e.ABS_Y), (e.EV_KEY, e.BTN_LEFT), (e.EV_KEY, e.BTN_SIDE)]
    ),
    {e.ABS_X: Axis(0, 1000), e.ABS_Y: Axis(0, 1000)},
)
# GTK's number for BTN_SIDE, which no pad or screen has.
MARKER = 8
# Screenshots tell the windows apart by colour, so each window takes its own. Greys are left out.
COLOURS = (bytes(rgb) for rgb in product(b"\x3d\x6a\x8f", repeat=3) if len(set(rgb)) > 1)


class Application(Program):
    """Fills the screen, with the pointer in its middle."""

    SHOWN_SHARE = 0.7

    def __init__(
        self,
        session: Session,
        name: str = "test.Plain",
        program: str = "window.py",
        variables: Sequence[str] = (),
    ) -> None:
        self._session = session
        self.colour = next(COLOURS)
        self._mouse = Device(MOUSE)
        self._places = cycle((490, 510))
        window = Path(__file__).with_name(program)
        quiet = ("env", "NO_AT_BRIDGE=1", "GDK_GL=disable", *variables)
        command = (*quiet, "python3", "-I", str(window), name, self.colour.hex())
        super().__init__(*command, **session.user.identity)
        self.wait_until_shown()
        self.events()

    @property
    def is_shown(self) -> bool:
        return self.share > self.SHOWN_SHARE

    @property
    def share(self) -> float:
        """How much of the screen the window shows on, from 0 to 1."""
        return Screenshot(f"{self._session.name}-last").share_of(self.colour)

    def make_fullscreen(self) -> None:
        self.process.send_signal(signal.SIGUSR1)
        wait_for(lambda: self.share > 0.98, "the window to fill the screen", pause=1)

    def click(self, x: float, y: float) -> None:
        """On whatever is at this pixel."""
        place = (1000 * x / WIDTH, 1000 * y / HEIGHT)
        self._mouse.send([(e.EV_ABS, axis, round(value)) for axis, value in enumerate(place)])
        wait_until_calm()
        self._mouse.press(e.BTN_LEFT)

    def wait_until_shown(self) -> None:
        wait_for(lambda: self.is_shown, "the application's window", PATIENCE / 4, pause=1)

    def events(self) -> list[str]:
        """What it got since the last call. A click marks the end, so nothing is in transit."""
        lines: list[str] = []

        def has_marker() -> bool:
            self._mouse.send([(e.EV_ABS, axis, next(self._places)) for axis in (0, 1, 1)])
            time.sleep(0.1)
            self._mouse.press(e.BTN_SIDE)
            time.sleep(0.4)
            lines.extend(self.take().splitlines())
            return f"release-{MARKER}" in lines

        wait_for(has_marker, "the application to see the mouse")
        return [line for line in lines if line and " " not in line and line[-1] != str(MARKER)]

    def close(self) -> None:
        super().close()
        self._mouse.close()
