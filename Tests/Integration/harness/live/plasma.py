"""Plasma, on Wayland and on X11."""

import os
from contextlib import AbstractContextManager
from functools import cached_property

from gi.repository import GLib

from ..device import Device
from .session import Session

BRIGHTNESS = ("org.kde.ScreenBrightness", "/org/kde/ScreenBrightness")
DISPLAY = "org.kde.ScreenBrightness.Display"
KWIN = ("org.kde.KWin", "/KWin")
# OpenGL on an emulated CPU would take seconds for a frame.
SOFTWARE = "QT_QUICK_BACKEND=software"


class Plasma(Session):
    name = home = "plasma"
    package = "plasma-workspace"
    # The keys move to the next multiple of 5%.
    key_steps = range(1, 8)
    has_opengl = "LIVE_OPENGL" in os.environ
    """Whether KWin draws with OpenGL, which its overview needs, and which is very slow here."""
    takes_three_fingers = True

    @property
    def may_stall(self) -> bool:
        return self.version.startswith("6.3.")

    @property
    def _panel(self) -> tuple[str, str]:
        [display] = self.get(*BRIGHTNESS, BRIGHTNESS[0], "DisplaysDBusNames")
        return BRIGHTNESS[0], f"{BRIGHTNESS[1]}/{display}"

    @cached_property
    def _scale(self) -> tuple[tuple[str, str], int]:
        return self._panel, self.get(*self._panel, DISPLAY, "MaxBrightness")

    @property
    def slider(self) -> float:
        """The property to which the applet binds its slider."""
        panel, maximum = self._scale
        return 100 * float(self.get(*panel, DISPLAY, "Brightness")) / maximum

    def move_slider(self, level: float) -> None:
        panel, maximum = self._scale
        self.call(*panel, f"{DISPLAY}.SetBrightness", "iu", round(level * maximum / 100), 0)

    @property
    def view(self) -> object:
        number = self.call(*KWIN, "org.kde.KWin.currentDesktop")
        return None if number == 1 else f"desktop {number}"

    def reset_view(self) -> None:
        self.call(*KWIN, "org.kde.KWin.setCurrentDesktop", "i", 1)

    def configure(self, pad: Device, name: str, is_on: bool) -> None:
        """Changes a setting of the original, which is the first that Plasma's page lists."""
        original = (KWIN[0], f"/org/kde/KWin/InputDevice/{pad.event}")
        setting = ("org.kde.KWin.InputDevice", name, GLib.Variant("b", is_on))
        self.call(*original, "org.freedesktop.DBus.Properties.Set", "ssv", *setting)

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        self.configure(pad, "tapToClick", taps)
        self.configure(pad, "naturalScroll", scrolls_naturally)

    def customize(self, pad: Device) -> None:
        """Also adds a second virtual desktop, for the four-finger swipe to go to."""
        super().customize(pad)
        manager = (KWIN[0], "/VirtualDesktopManager")
        self.call(*manager, "org.kde.KWin.VirtualDesktopManager.createDesktop", "us", 1, "Second")
        rows = ("org.kde.KWin.VirtualDesktopManager", "rows", GLib.Variant("u", 1))
        self.call(*manager, "org.freedesktop.DBus.Properties.Set", "ssv", *rows)

    def switch(self, pad: Device, is_on: bool) -> None:
        self.configure(pad, "enabled", is_on)

    def locked(self) -> AbstractContextManager[object]:
        return self._locked_through_logind()

    def log_in(self) -> None:
        compositor = "O2" if self.has_opengl else "Q"
        command = f"env {SOFTWARE} KWIN_COMPOSE={compositor} startplasma-wayland"
        # A display manager would give the session this type.
        self._log_in_on_a_terminal(command, session_type="wayland")

    def _is_up(self) -> bool:
        displays = self.get(*BRIGHTNESS, BRIGHTNESS[0], "DisplaysDBusNames")
        return bool(displays) and self.is_owned("org.kde.plasmashell")


class PlasmaOnX11(Plasma):
    name = "plasma-x11"
    takes_three_fingers = False

    def configure(self, pad: Device, name: str, is_on: bool) -> None:
        """Saves a setting, and has the code of Plasma's touchpad page apply it."""
        place = ("--file=touchpadxlibinputrc", f"--group={pad.name}", f"--key={name}")
        self.user.run("kwriteconfig6", *place, str(is_on).lower())
        self.user.run("kcminit", "kcm_touchpad_init")

    def log_in(self) -> None:
        start = "startx /usr/bin/startplasma-x11 -- vt1 -keeptty"
        self._log_in_on_a_terminal(f"env {SOFTWARE} KWIN_COMPOSE=N {start}")
