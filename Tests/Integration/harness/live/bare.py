"""Desktops that leave the brightness to brightnessctl, and the lock to a program of one's choice."""

import json
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager

from ..device import Device
from ..process import run
from .session import Session, wait_until_calm


class Bare(Session):
    command: str
    notification_daemon = "mako"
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
        # The daemon's package has such a file. The image lacks it, as it has several daemons.
        service = f"Name=org.freedesktop.Notifications\nExec=/usr/bin/{self.notification_daemon}"
        file = ".local/share/dbus-1/services/org.freedesktop.Notifications.service"
        self.user.write(file, f"[D-BUS Service]\n{service}\n")
        self._log_in_on_a_terminal(self.command)

    def _is_up(self) -> bool:
        return "DISPLAY=" in self.user.run("systemctl", "--user", "show-environment").stdout


class Sway(Bare):
    name = home = package = "sway"
    command = "env WLR_RENDERER=pixman sway"

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        self._configure(pad, "tap", taps)
        self._configure(pad, "natural_scroll", scrolls_naturally)

    def customize(self, pad: Device) -> None:
        """Also lets a new window cover the others."""
        super().customize(pad)
        self.user.run("swaymsg", "layout", "tabbed")

    def switch(self, pad: Device, is_on: bool) -> None:
        self._configure(pad, "events", is_on)

    def _configure(self, pad: Device, setting: str, is_on: bool) -> None:
        # sway lets `type:touchpad` pass a pad that has its own block and was plugged in later.
        inputs = json.loads(self.user.run("swaymsg", "--raw", "--type", "get_inputs").stdout)
        identifier = next(x["identifier"] for x in inputs if x["name"] == pad.name)
        self.user.run("swaymsg", "input", identifier, setting, "enabled" if is_on else "disabled")


class Hyprland(Bare):
    name = home = package = "hyprland"
    command = "env GSK_RENDERER=cairo start-hyprland"
    locker = ("hyprlock",)
    # The stock keys take 5% of the level's fourth root, which is more at the top of the range.
    key_steps = range(5, 12)

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        """Adds a device block, under the name that Hyprland has for the pad without gestured."""
        settings = f"tap_to_click = {taps}, natural_scroll = {scrolls_naturally}"
        self._add_to_config(self._block(pad, settings))

    def switch(self, pad: Device, is_on: bool) -> None:
        self.user.run("hyprctl", "eval", self._block(pad, f"enabled = {is_on}"))

    def customize(self, pad: Device) -> None:
        """Also lets a new window cover the others."""
        super().customize(pad)
        self._add_to_config('hl.config({ general = { layout = "monocle" } })')

    def _block(self, pad: Device, settings: str) -> str:
        return f'hl.device({{ name = "{pad.name.replace(" ", "-")}", {settings} }})'.lower()

    def _add_to_config(self, line: str) -> None:
        """Hyprland reloads its config whenever it is saved."""
        with (self.user.home / ".config/hypr/hyprland.lua").open("a") as config:
            config.write(f"{line}\n")


class Labwc(Bare):
    name = home = package = "labwc"
    command = "env WLR_RENDERER=pixman labwc"
    # The stock keys move by 10%.
    key_steps = range(9, 12)

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        settings = f"<tap>{taps}</tap><naturalScroll>{scrolls_naturally}</naturalScroll>"
        device = f'<libinput><device category="{pad.name}">{settings}</device></libinput>'
        self.user.write(".config/labwc/rc.xml", f"<labwc_config>{device}</labwc_config>\n")
        pid = run("pgrep", "--exact", "labwc").stdout.strip()
        self.user.run("env", f"LABWC_PID={pid}", "labwc", "--reconfigure")


class Xorg(Bare):
    name = home = "xorg"
    package = "xserver-xorg-core"
    command = "startx -- vt1 -keeptty"
    notification_daemon = "dunst"
    locker = ("i3lock", "--nofork", "--color=202020")
    unlock_signal = signal.SIGTERM

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        """Changes the original. It goes by number, as xinput refuses a name that two devices have."""
        for name, is_on in ("Tapping", taps), ("Natural Scrolling", scrolls_naturally):
            setting = (f"libinput {name} Enabled", str(int(is_on)))
            self.user.run("xinput", "set-prop", self._number(pad.node), *setting)

    def switch(self, pad: Device, is_on: bool) -> None:
        self.user.run("xinput", "enable" if is_on else "disable", self._number(str(pad.clone)))

    def _number(self, node: str) -> str:
        def has_node(number: str) -> bool:
            return f'"{node}"' in self.user.run("xinput", "list-props", number, check=False).stdout

        numbers: list[str] = re.findall(r"id=(\d+)", self.user.run("xinput", "list").stdout)
        return next(filter(has_node, numbers))
