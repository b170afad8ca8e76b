"""Desktops that leave the brightness to brightnessctl, and the lock to a program of one's choice."""

import json
import re
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from ..device import Device
from .session import Session, wait_until_calm

NOTIFICATIONS = "org.freedesktop.Notifications"
SWAYOSD = "org.erikreider.swayosd-server"


class Bare(Session):
    command: str
    indicators: tuple[str, ...]
    """The bus names of those that its config starts."""
    locker: tuple[str, ...] = ("swaylock", "--color=202020")
    unlock_signal = signal.SIGUSR1

    @contextmanager
    def locked(self) -> Iterator[None]:
        with self.user.start(*self.locker) as locker:
            try:
                wait_until_calm()
                assert locker.process.poll() is None, locker.log
                yield
            finally:
                locker.process.send_signal(self.unlock_signal)
                locker.process.wait(30)

    def log_in(self) -> None:
        self._log_in_on_a_terminal(self.command)

    def _is_up(self) -> bool:
        return all(map(self.is_owned, self.indicators))


class Sway(Bare):
    name = package = "sway"
    command = "env WLR_RENDERER=pixman sway"
    indicators = (NOTIFICATIONS, SWAYOSD)

    def switch(self, pad: Device, is_on: bool) -> None:
        # sway lets `type:touchpad` pass a pad that has its own block and was plugged in later.
        inputs = json.loads(self.user.run("swaymsg", "--raw", "--type", "get_inputs").stdout)
        identifier = next(x["identifier"] for x in inputs if x["name"] == pad.description.name)
        self.user.run("swaymsg", "input", identifier, "events", "enabled" if is_on else "disabled")


class Hyprland(Bare):
    name = package = "hyprland"
    command = "env GSK_RENDERER=cairo start-hyprland"
    # SwayOSD 0.3 never takes its server's name in this guest, so mako shows the level.
    indicators = (NOTIFICATIONS, "org.erikreider.swayosd")
    locker = ("hyprlock",)


class Xorg(Bare):
    name = "xorg"
    package = "xserver-xorg-core"
    command = "startx -- vt1 -keeptty"
    indicators = (NOTIFICATIONS,)
    locker = ("i3lock", "--nofork", "--color=202020")
    unlock_signal = signal.SIGTERM

    def switch(self, pad: Device, is_on: bool) -> None:
        for number in re.findall(r"id=(\d+)", self.user.run("xinput", "list").stdout):
            properties = self.user.run("xinput", "list-props", number, check=False).stdout
            if f'"{pad.clone}"' in properties:
                self.user.run("xinput", "enable" if is_on else "disable", number)

    def log_in(self) -> None:
        shutil.copy(self.user.home / "pad.conf", "/usr/share/X11/xorg.conf.d/90-pad.conf")
        super().log_in()
