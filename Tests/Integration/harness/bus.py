"""A record of the calls on a real bus, and python3-dbusmock standing in for a desktop's parts."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from .login import Login
from .process import run, wait_for
from .program import Program


class Call(NamedTuple):
    time: float
    target: tuple[str, str, str]
    """Destination, path and interface."""
    signature: str
    arguments: list[Any]


class Bus(Program):
    """Monitors a user's session bus, or else the system bus, which may be at another `socket`.

    dbusmock converts arguments to the types that it expects, so signatures are checked here.
    """

    def __init__(self, login: Login | None = None, socket: Path | None = None) -> None:
        self.identity = login.identity if login else {"env": socket and system_bus_at(socket)}
        self.is_system = login is None
        self._busctl = ("busctl", "--system" if self.is_system else "--user")
        monitor = ("monitor", "--json=short", "--match=type=method_call")
        super().__init__(*self._busctl, *monitor, **self.identity)
        # Only older versions of busctl say when they are listening.
        wait_for(self._hears_a_call, "the monitor to listen")

    def _hears_a_call(self) -> bool:
        self.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "GetId")
        return bool(self.calls("GetId"))

    def busctl(self, *words: str) -> str:
        return run(*self._busctl, *words, **self.identity).stdout

    def call(self, *words: str) -> None:
        self.busctl("call", "--", *words)

    def calls(self, member: str) -> list[Call]:
        lines = self.log.split("\n")[:-1]
        return [
            Call(
                message["timestamp-realtime"] / 1e6,
                (message["destination"], message["path"], message["interface"]),
                message["payload"]["type"],
                message["payload"]["data"],
            )
            for message in (json.loads(line) for line in lines if line.startswith("{"))
            if message["member"] == member
        ]

    def wait_for_name(self, name: str) -> None:
        daemon = ("org.freedesktop.DBus", "/", "org.freedesktop.DBus")
        question = ("call", *daemon, "NameHasOwner", "s", name)
        wait_for(lambda: "true" in self.busctl(*question), name, 60)

    def signal(self, program: Program, *words: str) -> None:
        """Sends a signal from a client that owns no name, and waits until the program has it."""
        name = self._name_of(program)
        self.busctl("emit", f"--destination={name}", "--", *words)
        self.ping(program)

    def ping(self, program: Program) -> None:
        """Returns once the program has dealt with everything that the bus had for it."""
        self.call(self._name_of(program), "/", "org.freedesktop.DBus.Peer", "Ping")

    def _name_of(self, program: Program) -> str:
        def find() -> str | None:
            clients = map(str.split, self.busctl("list", "--unique", "--no-legend").splitlines())
            return next((name for name, pid, *_ in clients if pid == str(program.pid)), None)

        return wait_for(find, "the program to join the bus")


class Mock(Program):
    """Owns a name, with one object. Values are written as `busctl` takes them."""

    def __init__(self, bus: Bus, name: str, path: str, interface: str = "") -> None:
        self._bus, self._name, self._path = bus, name, path
        scope = ["--system"] if bus.is_system else []
        command = ("python3", "-m", "dbusmock", *scope, name, path, interface or name)
        super().__init__(*command, **bus.identity)
        bus.wait_for_name(name)

    def add_method(
        self, name: str, takes: str, returns: str = "", code: str = "", path: str = ""
    ) -> None:
        self._control(path, "AddMethod", "sssss", "", name, takes, returns, code)

    def add_property(self, name: str, value: str, path: str = "") -> None:
        self._control(path, "AddProperty", "ssv", "", name, *value.split())

    def add_object(self, path: str, interface: str) -> None:
        self._control("", "AddObject", "ssa{sv}a(ssss)", path, interface, "0", "0")

    def emit(self, name: str, signature: str, value: str) -> None:
        self._control("", "EmitSignal", "sssav", "", name, signature, "1", signature, value)

    def _control(self, path: str, *words: str) -> None:
        self._bus.call(self._name, path or self._path, "org.freedesktop.DBus.Mock", *words)


def system_bus_at(socket: Path) -> dict[str, str]:
    """The environment of a program that looks for the system bus there."""
    return os.environ | {"DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={socket}"}


@contextmanager
def empty_system_bus(socket: Path) -> Iterator[Bus]:
    """A bus on which a mock may own any name."""
    options = ("--session", "--print-address", f"--address=unix:path={socket}")
    with Program("dbus-daemon", *options) as daemon:
        daemon.expect("unix:")
        with Bus(socket=socket) as bus:
            yield bus


@contextmanager
def system_bus_proxy(socket: Path) -> Iterator[None]:
    """A way to the real system bus that can be cut. logind would not outlive the bus itself."""
    proxy = ("/lib/systemd/systemd-socket-proxyd", "/run/dbus/system_bus_socket")
    with Program("systemd-socket-activate", f"--listen={socket}", *proxy) as listener:
        listener.expect("Listening")
        yield
    socket.unlink()
