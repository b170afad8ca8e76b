"""GNOME, logged in by GDM, without which it has no lock screen."""

import json
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from ..device import Device
from ..process import run, wait_for
from .session import Session

SLIDER = "Main.panel.statusArea.quickSettings._brightness.quickSettingsItems[0].slider"
TOUCHPAD = "org.gnome.desktop.peripherals.touchpad"


class Gnome(Session):
    name = home = "gnome"
    package = "gnome-shell"
    takes_three_fingers = True

    def evaluate(self, expression: str) -> Any:
        """Runs JavaScript in the shell, through the extension in the user's home."""
        probe = ("org.gnome.Shell", "/test/Probe", "test.Probe.Evaluate")
        return json.loads(self.call(*probe, "s", expression))

    @property
    def slider(self) -> float:
        return 100 * float(self.evaluate(f"{SLIDER}.value"))

    def move_slider(self, level: float) -> None:
        self.evaluate(f"{SLIDER}.value = {level / 100}")

    @property
    def view(self) -> object:
        return "overview" if self.evaluate("Main.overview.visible") else None

    def reset_view(self) -> None:
        self.evaluate("Main.overview.hide()")
        wait_for(lambda: self.view is None, "the overview to close", pause=0.3)

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        self._set_touchpad_schema(TOUCHPAD, taps, scrolls_naturally)

    def switch(self, pad: Device, is_on: bool) -> None:
        setting = (TOUCHPAD, "send-events")
        self.user.run("gsettings", "set", *setting, "enabled" if is_on else "disabled")

    def locked(self) -> AbstractContextManager[object]:
        return self._locked_through_logind()

    def log_in(self) -> None:
        settings = self.user.home / ".config/dconf"
        self.user.run("dconf", "compile", settings / "user", settings / "user.d")
        login = f"[daemon]\nAutomaticLoginEnable=true\nAutomaticLogin={self.user.name}\n"
        Path("/etc/gdm3/daemon.conf").write_text(login)
        run("systemctl", "start", "gdm.service")

    def _is_up(self) -> bool:
        return bool(self.evaluate(f"!Main.layoutManager._startingUp && {SLIDER}.value > 0"))


class Gnome43(Gnome):
    """Debian 12's GNOME, which is too old to load gestured's extension."""

    name = "gnome-43"
