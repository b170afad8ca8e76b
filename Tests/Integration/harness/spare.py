"""Emulated, a start costs more than most tests, so neighbours in a file share one."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

T = TypeVar("T")


class Spare:
    """What the last test used, for the next one that asks for the same."""

    def __init__(self) -> None:
        self.name: str | None = None
        self._stack = ExitStack()
        self._value: Any = None
        self._state: object = None

    def get(self, name: str, make: Callable[[ExitStack], T], state_of: Callable[[T], object]) -> T:
        """Makes a new one unless the spare's state is still what it was when new."""
        if name != self.name or state_of(self._value) != self._state:
            self.close()
            self._value = make(self._stack)
            self.name, self._state = name, state_of(self._value)
        value: T = self._value
        return value

    def close(self) -> None:
        self.name = None
        self._stack.close()
