"""Plays frames on time, and tells when the emulator kept it from doing so."""

import gc
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from .device import Device
from .hardware import Frame
from .scripts import FRAME, Script

T = TypeVar("T")

# The player and the programs under test share one CPU, so whatever stalls them stalls it too.
CPU = {max(os.sched_getaffinity(0))}
# The tightest case leaves 10 ms between its third finger and the daemon's deadline.
TOLERANCE = 0.008
# For fingers that land together, where a shorter stall changes no decision.
LOOSE = 0.04
# Outlasts libinput's tap and tap-and-drag timers, and the daemon's hold after a claim.
TAIL = 0.3
ATTEMPTS = 20


class Late(Exception):
    """The run says nothing about the daemon, because the guest stalled during it."""


def share_cpu(pid: int) -> None:
    """Moves a program to the player's CPU."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), CPU)


@contextmanager
def realtime() -> Iterator[None]:
    affinity = os.sched_getaffinity(0)
    gc.disable()
    os.sched_setaffinity(0, CPU)
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(90))
    try:
        yield
    finally:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
        os.sched_setaffinity(0, affinity)
        gc.enable()


def play(
    device: Device,
    script: Script | Sequence[Frame],
    tail: float = TAIL,
    tolerance: float | None = TOLERANCE,
) -> list[float]:
    """Plays to the end, lets `tail` seconds pass, and returns when each frame was written.

    Raises `Late` afterwards if it ever woke more than `tolerance` late: see `steadily`.
    """
    frames = device.frames(script) if isinstance(script, Script) else script
    steps = list(_with_ticks(frames, tail))
    written = []
    lateness = 0.0
    with realtime():
        device.repeat(None)
        start = now = time.monotonic() + FRAME - frames[0].time
        previous = None
        for offset, data in steps:
            due = start + offset
            # Catch up gently, because libinput takes bunched frames for a touch jump.
            earliest = due if previous is None else now + 0.7 * (offset - previous)
            time.sleep(max(0, max(due, earliest) - time.monotonic()))
            now, previous = time.monotonic(), offset
            lateness = max(lateness, now - due)
            if data:
                os.write(device.fd, data)
                written.append(now)
    if tolerance is not None and lateness > tolerance:
        raise Late(f"the player ran {lateness * 1000:.0f} ms late")
    return written


def steadily(attempt: Callable[[], T]) -> T:
    """Repeats an attempt that `Late` spoiled. Any other failure stands."""
    for spoiled in range(ATTEMPTS - 1):
        try:
            return attempt()
        except Late as late:
            print(f"Repeating: {late}.", file=sys.stderr)
            time.sleep(0.02 * spoiled**2)  # A host that stays busy needs time, not more attempts.
    return attempt()


def perform(device: Device, script: Script) -> None:
    """For a test that does not mind how often the script is played, if the last time is steady."""
    steadily(lambda: play(device, script, tolerance=LOOSE))


def play_half(device: Device, script: Script) -> Callable[[], object]:
    """Stops with the fingers down, and returns a function that plays the rest.

    The pause is as long as the test makes it, so the script must not depend on its timing.
    """
    frames = device.frames(script)
    half = len(frames) // 2
    play(device, frames[:half], tail=0, tolerance=None)
    device.repeat(frames[half - 1])
    return lambda: play(device, frames[half:], tolerance=None)


def _with_ticks(frames: Sequence[Frame], tail: float) -> Iterator[Frame]:
    """Fills the pauses with empty steps, so that a stall is noticed there too."""
    clock = frames[0].time
    for frame in [*frames, Frame(frames[-1].time + tail, b"")]:
        while frame.time - clock > 2 * FRAME:
            clock += FRAME
            yield Frame(clock, b"")
        clock = frame.time
        yield frame
