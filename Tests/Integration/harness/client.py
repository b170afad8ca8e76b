"""Clients of the service's socket."""

import json
import os
import socket
from contextlib import suppress
from typing import Any, Self

from .process import wait_for
from .program import Program
from .service import SOCKET
from .usage import Usage


class Client:
    """Connects with a user's credentials and sends one request."""

    def __init__(self, uid: int = 0, request: bytes = b"1 level gesture\n") -> None:
        self._socket = socket.socket(socket.AF_UNIX)
        self._received = b""
        self._is_closed = False
        os.seteuid(uid)
        try:
            self._socket.connect(str(SOCKET))
        finally:
            os.seteuid(0)
        self._socket.settimeout(10)
        with suppress(ConnectionError):  # The service may hang up first.
            self._socket.sendall(request)
        self._socket.setblocking(False)

    @property
    def received(self) -> bytes:
        """Nothing is read until this is asked for, so an unused client is a stalled one."""
        try:
            while data := self._socket.recv(65536):
                self._received += data
        except BlockingIOError:
            return self._received
        except ConnectionError:
            pass
        self._is_closed = True
        return self._received

    @property
    def is_dropped(self) -> bool:
        _ = self.received
        return self._is_closed

    def events(self, kind: str = "") -> list[dict[str, Any]]:
        events = map(json.loads, self.received.split(b"\n")[:-1])
        return [event for event in events if kind in ("", event["event"])]

    def expect(self, kind: str, **fields: object) -> None:
        def has_arrived() -> bool:
            return any(fields.items() <= event.items() for event in self.events(kind))

        wait_for(has_arrived, f"{kind} {fields}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()


def wait_until_listening(program: Program) -> None:
    """For `watch`, which says nothing when it connects: it has a socket, and sleeps."""
    wait_for(lambda: any(x.startswith("socket:") for x in program.open_files), "a connection")
    Usage(program.pid).wait_until_polling()
