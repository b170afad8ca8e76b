"""A user at the keyboard, who waits for the desktop after each step."""

import time
from dataclasses import replace

from evdev import ecodes as e

from ..device import Device
from ..hardware import KEYBOARD
from ..process import run
from .session import let_settle

CODES: dict[str, int] = e.ecodes
ALIASES = {"alt": "leftalt", "ctrl": "leftctrl", "shift": "leftshift", " ": "space", ".": "dot"}


class Typist(Device):
    def __init__(self) -> None:
        super().__init__(replace(KEYBOARD, codes=KEYBOARD.codes | {(e.EV_KEY, e.KEY_LEFT)}))
        run("udevadm", "settle")

    def chords(self, *chords: str) -> None:
        """Presses each chord, such as `alt+a`, and lets the desktop finish with it."""
        for chord in chords:
            self._stroke(chord.split("+"))
            time.sleep(0.3)
            let_settle(30)

    def text(self, text: str) -> None:
        for character in text:
            self._stroke([character])
            time.sleep(0.05)
        let_settle()

    def _stroke(self, names: list[str]) -> None:
        keys = [CODES[f"KEY_{ALIASES.get(name, name).upper()}"] for name in names]
        for key, value in [(key, 1) for key in keys] + [(key, 0) for key in reversed(keys)]:
            self.send([(e.EV_KEY, key, value)])
