"""X11 desktops as Debian ships them, logged in by LightDM. Only the package starts the agent."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

from ..device import Device
from ..process import run, wait_for
from .session import PATIENCE, Session, let_settle, wait_until_calm


class LightDM(Session):
    shell: str
    """The bus name that the desktop has once it is up."""
    screen_saver: str
    """The bus name of its locker."""
    command: str
    """The program that controls its locker."""

    def log_in(self) -> None:
        login = f"[Seat:*]\nautologin-user={self.user.name}\nautologin-session={self.name}\n"
        Path("/etc/lightdm/lightdm.conf").write_text(login)
        run("systemctl", "start", "lightdm.service")

    def locked(self) -> AbstractContextManager[object]:
        return self.locked_by(self.screen_saver, self.command)

    @contextmanager
    def locked_by(self, name: str, command: str) -> Iterator[None]:
        self.user.run(command, "--lock")
        try:
            self._wait_for_screen_saver(name, True)
            yield
        finally:
            self._call_screen_saver(name, "SetActive", "b", False)
            self._wait_for_screen_saver(name, False)

    def _call_screen_saver(self, name: str, method: str, *arguments: Any) -> Any:
        return self.call(name, "/" + name.replace(".", "/"), f"{name}.{method}", *arguments)

    def _wait_for_screen_saver(self, name: str, is_active: bool) -> None:
        def has_changed() -> bool:
            return bool(self._call_screen_saver(name, "GetActive") == is_active)

        wait_for(has_changed, name, PATIENCE / 4, pause=1)
        let_settle()

    def _is_up(self) -> bool:
        return self.is_owned(self.shell)


class Xfce(LightDM):
    """Debian gives it light-locker, which moves the seat to LightDM's greeter."""

    name = home = "xfce"
    package = "xfce4-session"
    shell = screen_saver = "org.freedesktop.ScreenSaver"
    command = "light-locker-command"
    # The keys cross the range in ten steps.
    key_steps = range(9, 12)

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        """Writes the two properties that the dialog "Mouse and Touchpad" writes."""
        device = "/" + pad.name.replace(" ", "_")
        for name, kind, value in (
            ("Properties/libinput_Tapping_Enabled", "int", str(int(taps))),
            ("ReverseScrolling", "bool", str(scrolls_naturally).lower()),
        ):
            place = ("--channel=pointers", f"--property={device}/{name}")
            self.user.run("xfconf-query", *place, "--create", f"--type={kind}", f"--set={value}")

    @contextmanager
    def locked(self) -> Iterator[None]:
        def is_at_greeter() -> bool:
            wait_until_calm()
            seat = run("loginctl", "show-seat", "--value", "--property=ActiveSession", "seat0")
            return seat.stdout.strip() not in ("", self.user.session)

        self.user.run(self.command, "--lock")
        try:
            wait_for(is_at_greeter, "the greeter", PATIENCE / 4, pause=1)
            yield
        finally:
            run("loginctl", "unlock-session", self.user.session)
            self.user.activate()


class Cinnamon(LightDM):
    name = home = package = "cinnamon"
    shell = "org.Cinnamon"
    screen_saver = "org.cinnamon.ScreenSaver"
    command = "cinnamon-screensaver-command"

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        schema = "org.cinnamon.desktop.peripherals.touchpad"
        self._set_touchpad_schema(schema, taps, scrolls_naturally)


class Mate(LightDM):
    name = home = "mate"
    package = "mate-session-manager"
    shell = "org.mate.PowerManager"
    screen_saver = "org.mate.ScreenSaver"
    command = "mate-screensaver-command"

    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        self._set_touchpad_schema("org.mate.peripherals-touchpad", taps, scrolls_naturally)
