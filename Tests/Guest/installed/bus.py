"""A record of the calls on a real bus, and python3-dbusmock standing in for a desktop's parts."""

import json
from typing import Any, NamedTuple

from harness import Program, wait_for

from .login import Login
from .process import run


class Call(NamedTuple):
    time: float
    target: tuple[str, str, str]
    """Destination, path and interface."""
    signature: str
    arguments: list[Any]


class Bus(Program):
    """Monitors a user's session bus, or the system bus.

    dbusmock converts arguments to the types that it expects, so signatures are checked here.
    """

    def __init__(self, login: Login | None = None) -> None:
        self.identity = login.identity if login else {}
        self.is_system = login is None
        self._busctl = ("busctl", "--system" if self.is_system else "--user")
        monitor = ("monitor", "--json=short", "--match=type=method_call")
        super().__init__(*self._busctl, *monitor, **self.identity)
        self.expect("Monitoring")

    def call(self, *words: str) -> None:
        result = run(*self._busctl, "call", "--", *words, **self.identity)
        assert result.returncode == 0, result.stderr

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
        command = (*self._busctl, "list", "--acquired", "--no-legend")
        wait_for(lambda: name in run(*command, **self.identity).stdout.split(), name, 60)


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

    def _control(self, path: str, *words: str) -> None:
        self._bus.call(self._name, path or self._path, "org.freedesktop.DBus.Mock", *words)
