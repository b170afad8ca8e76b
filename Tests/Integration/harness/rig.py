"""A device under a desktop's eyes, and what a script played on it brings about."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from .daemon import Daemon
from .desktop import Desktop, Seen
from .device import Device
from .hardware import Frame
from .light import START, Light
from .player import play, steadily
from .scripts import Script


@dataclass
class Outcome:
    seen: Seen
    change: int
    """Of the light's level."""

    def assert_hidden(self) -> None:
        assert not self.seen.kinds and not self.seen.jumped, self.seen.text

    def assert_only_strokes(self) -> None:
        """Each touch that a screen let through moved and lifted, and none was cancelled."""
        seen = self.seen
        assert seen.kinds == {"TOUCH_DOWN", "TOUCH_MOTION", "TOUCH_UP"}, seen.text
        assert len(seen.details("TOUCH_DOWN")) == len(seen.details("TOUCH_UP")), seen.text

    def assert_brightened_unseen(self) -> None:
        assert self.change > 0, self
        self.assert_hidden()

    def assert_only(self, kind: str) -> None:
        """The desktop got events of this kind and of no other, with no touch jump."""
        assert self.seen.kinds - {"DEVICE_ADDED", "DEVICE_REMOVED"} == {kind}, self.seen.text
        assert not self.seen.jumped, self.seen.text

    def assert_same_input(self, plain: "Outcome") -> None:
        """`plain` is the outcome of the same script with no daemon."""
        assert self.change == 0, self
        assert self.seen.kinds == plain.seen.kinds, (self.seen, plain.seen)
        assert self.seen.buttons == plain.seen.buttons, (self.seen, plain.seen)


class Rig:
    daemon: Daemon
    """Set by `attach`."""

    def __init__(self, desktop: Desktop, device: Device) -> None:
        self.desktop = desktop
        self.device = device
        desktop.wait_until_open(device)

    def attach(self, daemon: Daemon, state: str = "ready") -> Self:
        """Waits until the daemon has taken the device up, and the desktop any clone of it."""
        self.daemon = daemon
        daemon.expect_device(self.device, state)
        self.desktop.wait_until_open(self.device)
        return self

    def play_once(
        self, script: Script | Sequence[Frame], light: Light | None = None, start: int = START
    ) -> Outcome:
        light = light or Light()
        is_lit = light.folder.exists()  # Some tests take the backlight away.
        if is_lit:
            light.level = start
        self.desktop.look()
        play(self.device, script)
        return Outcome(self.desktop.look(), light.level - start if is_lit else 0)

    def play(self, script: Script, light: Light | None = None, start: int = START) -> Outcome:
        return steadily(lambda: self.play_once(script, light, start))
