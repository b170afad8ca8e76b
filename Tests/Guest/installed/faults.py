"""Faults that last for a `with` block."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import evdev

from harness import Device, output_of


@contextmanager
def without_backlight() -> Iterator[None]:
    output_of("modprobe", "--remove", "video")
    try:
        yield
    finally:
        output_of("modprobe", "video")


@contextmanager
def held_by_a_rival(device: Device) -> Iterator[evdev.InputDevice]:
    with closing(evdev.InputDevice(device.node)) as rival:
        rival.grab()
        yield rival
