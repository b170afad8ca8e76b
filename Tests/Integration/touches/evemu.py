"""Reads and writes device descriptions and events in evemu's format."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .codes import BUS_HOST, INPUT_PROP_DIRECT

# A type, a code and a value.
Event = tuple[int, int, int]
# The same, after a time in seconds.
TimedEvent = tuple[float, int, int, int]


class Axis(NamedTuple):
    minimum: int
    maximum: int
    fuzz: int = 0
    flat: int = 0
    resolution: int = 0


@dataclass(frozen=True)
class Description:
    name: str
    ids: tuple[int, ...]
    """Bus, vendor, product and version."""
    properties: frozenset[int]
    codes: frozenset[tuple[int, int]]
    """Event type and code."""
    axes: dict[int, Axis]

    @classmethod
    def load(cls, path: Path) -> "Description":
        masks: dict[int, list[str]] = defaultdict(list)
        for kind, *mask in _records(path, "B:"):
            masks[int(kind, 16)] += mask
        return cls(
            " ".join(word for words in _records(path, "N:")[:1] for word in words),
            tuple(int(word, 16) for words in _records(path, "I:")[:1] for word in words),
            frozenset(_bits(byte for mask in _records(path, "P:") for byte in mask)),
            frozenset((kind, code) for kind in masks if kind for code in _bits(masks[kind])),
            {int(code, 16): Axis(*map(int, rest)) for code, *rest in _records(path, "A:")},
        )

    @classmethod
    def buttons(cls, name: str, kind: int, *codes: int) -> "Description":
        """A device that has nothing but the given keys or switches."""
        pairs = frozenset((kind, code) for code in codes)
        return cls(name, (BUS_HOST, 0, 0, 0), frozenset(), pairs, {})

    @property
    def is_screen(self) -> bool:
        return INPUT_PROP_DIRECT in self.properties

    def evemu(self, events: Iterable[TimedEvent]) -> str:
        """A recording of these events on this device."""
        lines = [f"N: {self.name}", "I: " + " ".join(f"{part:04x}" for part in self.ids)]
        lines += _masks("P:", self.properties)
        for kind in sorted({kind for kind, _ in self.codes}):
            lines += _masks(f"B: {kind:02x}", [code for each, code in self.codes if each == kind])
        lines += [f"A: {code:02x} {' '.join(map(str, axis))}" for code, axis in self.axes.items()]
        lines += [f"E: {time:.6f} {kind:04x} {code:04x} {n}" for time, kind, code, n in events]
        return "\n".join(lines) + "\n"


def read_events(path: Path) -> list[TimedEvent]:
    return [
        (float(time), int(kind, 16), int(code, 16), int(value))
        for time, kind, code, value, *_ in _records(path, "E:")
    ]


def _records(path: Path, tag: str) -> list[list[str]]:
    """The words of each line with this tag. Only a name may hold a `#`."""
    lines = (line for line in path.read_text(errors="replace").splitlines() if line.startswith(tag))
    return [(line if tag == "N:" else line.split("#")[0]).split()[1:] for line in lines]


def _bits(mask: Iterable[str]) -> list[int]:
    number = int.from_bytes(bytes.fromhex("".join(mask)), "little")
    return [bit for bit in range(number.bit_length()) if number >> bit & 1]


def _masks(tag: str, bits: Iterable[int]) -> list[str]:
    number = sum(1 << bit for bit in bits)
    mask = number.to_bytes((number.bit_length() // 64 + 1) * 8, "little")
    return [f"{tag} {mask[start : start + 8].hex(' ')}" for start in range(0, len(mask), 8)]
