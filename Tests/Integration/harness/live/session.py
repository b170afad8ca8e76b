"""What the tests need of any desktop."""

import os
import pwd
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from gi.repository import Gio, GLib

from ..device import Device
from ..light import Light
from ..login import Login
from ..process import run, wait_for

HOMES = Path(__file__).parents[2] / "live/home"
# Seconds that an emulated desktop may take to start or to show a window.
PATIENCE = 400


class User(Login):
    """An account that has yet to log in, with a copy of `skeleton`, if it exists, as its home."""

    def __init__(self, name: str, skeleton: Path) -> None:
        # GNOME does not lock the screen of a user who has no password.
        options = ["--create-home", "--groups=video", "--password=x"]
        if skeleton.exists():
            options.append(f"--skel={skeleton}")
        run("useradd", *options, "--shell=/bin/bash", name, check=False)  # It may exist.
        account = pwd.getpwnam(name)
        self.name = name
        self.uid, self.gid, self.home = account.pw_uid, account.pw_gid, Path(account.pw_dir)
        self.runtime = Path(f"/run/user/{self.uid}")
        self.environment = {
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "HOME": str(self.home),
            "PATH": "/usr/bin",
            "XDG_RUNTIME_DIR": str(self.runtime),
        }

    def write(self, path: str, text: str) -> Path:
        """Saves a file under the home, as this user."""
        self.run("sh", "-c", 'mkdir --parents "${0%/*}" && printf %s "$1" >"$0"', path, text)
        return self.home / path


class Session(ABC):
    """A user's desktop, as it is when newly installed. Levels are percentages."""

    name: str
    home: str
    """The folder in live/home whose files the user starts with. Each file says why it is needed."""
    package: str
    """The Debian package whose version is the desktop's."""
    key_steps = range(4, 7)
    """How far a brightness key may move the panel: 5%, give or take a rounding."""
    takes_three_fingers = False
    """Whether the desktop keeps a touchpad's vertical three-finger swipe from applications."""

    def __init__(self) -> None:
        self.user = User("tester", HOMES / self.home)

    @cached_property
    def version(self) -> str:
        full = run("dpkg-query", "--show", "--showformat=${Version}", self.package).stdout
        return full.split(":")[-1].split("-")[0]

    @property
    def may_stall(self) -> bool:
        """Whether the panel can stop half way to the slider's level, whoever moves the slider."""
        return False

    @property
    def is_logged_in(self) -> bool:
        return self.user.runtime.exists()

    def wait_until_ready(self, has_agent: bool = True) -> None:
        wait_for((self.user.runtime / "bus").exists, "the session bus", PATIENCE, pause=1)
        wait_for(self._answers, f"{self.name} to start", PATIENCE, pause=2)
        if has_agent:
            wait_for(lambda: self.user.agent_pid, "the agent", PATIENCE, pause=2)
        for line in self.user.run("systemctl", "--user", "show-environment").stdout.splitlines():
            name, _, value = line.partition("=")
            self.user.environment.setdefault(name, value)
        seat = Path("/run/systemd/seats/seat0").read_text().split()
        self.user.session = next(x for x in seat if x.startswith("ACTIVE=")).split("=")[1]
        wait_until_calm(PATIENCE)

    @cached_property
    def _bus(self) -> Any:
        flags = Gio.DBusConnectionFlags
        os.seteuid(self.user.uid)  # The bus admits nobody else.
        try:
            return Gio.DBusConnection.new_for_address_sync(
                self.user.environment["DBUS_SESSION_BUS_ADDRESS"],
                flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION,
            )
        finally:
            os.seteuid(0)

    def call(self, name: str, path: str, method: str, signature: str = "", *values: Any) -> Any:
        """Calls INTERFACE.METHOD on the session bus, and returns its first result, if any."""
        interface, _, member = method.rpartition(".")
        arguments = GLib.Variant(f"({signature})", values) if signature else None
        flags = Gio.DBusCallFlags.NO_AUTO_START
        reply = self._bus.call_sync(name, path, interface, member, arguments, None, flags, 60_000)
        return next(iter(reply.unpack()), None)

    def get(self, name: str, path: str, interface: str, member: str) -> Any:
        return self.call(name, path, "org.freedesktop.DBus.Properties.Get", "ss", interface, member)

    def is_owned(self, name: str) -> bool:
        bus = "org.freedesktop.DBus"
        return bool(self.call(bus, "/", f"{bus}.NameHasOwner", "s", name))

    @property
    def slider(self) -> float:
        """Without a slider, what brightnessctl reads."""
        return int(self.user.run("brightnessctl", "--class=backlight", "get").stdout)

    def move_slider(self, level: float) -> None:
        """Returns when the desktop has taken the level, which may be before the panel has it."""
        Light().level = round(level)

    def start_from(self, level: int) -> None:
        """Brings the slider and the panel to a level, even if they disagreed."""

        def go_to(target: int) -> None:
            def is_there() -> bool:
                return abs(Light().level - target) <= 1

            # Plasma 6.3 may stop half way to a level, and ignores a request that repeats the last.
            for attempt in range(5):
                self.move_slider(target + attempt / 20)
                with suppress(TimeoutError):
                    wait_for(is_there, "the level", 4, pause=0.1)
                wait_until_calm()
                if is_there():
                    return
                print(f"Asked for {target}, and the panel is at {Light().level}.")
            raise TimeoutError(f"the desktop does not go to level {target}")

        go_to(level - 6)
        go_to(level)
        time.sleep(0.5)

    @property
    def view(self) -> object:
        """What the desktop's own four-finger swipe changes, if it has one."""
        return None

    def reset_view(self) -> None:  # noqa: B027
        """Undoes that swipe."""

    @abstractmethod
    def set_touchpad(self, pad: Device, taps: bool, scrolls_naturally: bool) -> None:
        """Sets tap-to-click and natural scrolling in the way that the desktop's settings do."""

    def customize(self, pad: Device) -> None:
        """Makes the settings that the longer tests need, and that a stock desktop may lack."""
        self.set_touchpad(pad, taps=True, scrolls_naturally=True)

    def switch(self, pad: Device, is_on: bool) -> None:
        """Switches a pad as the desktop's settings do."""
        raise NotImplementedError(f"{self.name} tells nobody of its switch")

    @contextmanager
    def personal_settings(self, text: str) -> Iterator[None]:
        file = self.user.write(".config/gestured/gestured.toml", text)
        try:
            wait_until_calm()
            yield
        finally:
            file.unlink()
            wait_until_calm()

    @abstractmethod
    def locked(self) -> AbstractContextManager[object]: ...

    @abstractmethod
    def log_in(self) -> None:
        """Returns before the desktop is ready."""

    @abstractmethod
    def _is_up(self) -> bool: ...

    def _answers(self) -> bool:
        with suppress(GLib.Error):
            return self._is_up()
        return False

    def _set_touchpad_schema(self, schema: str, taps: bool, scrolls_naturally: bool) -> None:
        for key, is_on in ("tap-to-click", taps), ("natural-scroll", scrolls_naturally):
            self.user.run("gsettings", "set", schema, key, str(is_on).lower())

    def _log_in_on_a_terminal(self, command: str, session_type: str = "tty") -> None:
        Login(self.user.name, 1, shell=command, desktop="", session_type=session_type).activate()

    @contextmanager
    def _locked_through_logind(self) -> Iterator[None]:
        def hint() -> str:
            show = ("show-session", "--value", "--property=LockedHint", self.user.session)
            return run("loginctl", *show).stdout.strip()

        run("loginctl", "lock-session", self.user.session)
        try:
            wait_for(lambda: hint() == "yes", "the lock", PATIENCE, pause=1)
            yield
        finally:
            run("loginctl", "unlock-session", self.user.session)
            wait_for(lambda: hint() == "no", "the unlock", PATIENCE, pause=1)


def wait_until_calm(seconds: float = PATIENCE / 4) -> None:
    """Waits for half a second in which the guest's two CPUs are mostly idle."""

    def idle_seconds() -> float:
        return float(Path("/proc/uptime").read_text().split()[1])

    def is_calm() -> bool:
        before = idle_seconds()
        time.sleep(0.5)
        return idle_seconds() - before > 0.7

    try:
        wait_for(is_calm, "the guest to calm down", seconds)
    except TimeoutError as error:
        busiest = run("top", "-bn2", "-d2").stdout.rpartition("top -")[2].splitlines()[6:13]
        raise TimeoutError("\n".join([str(error), *busiest])) from None


def let_settle(seconds: float = 4) -> None:
    """The same, but it gives up after a few seconds, since a lock screen may never stop drawing."""
    with suppress(TimeoutError):
        wait_until_calm(seconds)
