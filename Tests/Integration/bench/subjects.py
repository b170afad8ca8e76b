"""The programs under comparison, each on a device of its own, and what is measured."""

import os
import struct
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from fcntl import ioctl
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from evdev import ecodes as e

from harness import (
    JOB,
    Daemon,
    Description,
    Device,
    Finger,
    Light,
    Program,
    Script,
    Writes,
    drag,
    play,
    wait_for,
)
from harness.hardware import INPUT_EVENT

EVIOCSCLOCKID = 0x400445A0
LISGD_OPTIONS = ("-w", "1920", "-h", "1080", "-T", "20", "-m", "5000")
LISGD_GESTURE = "3,DU,*,*,P,brightnessctl -q set +1%"

POINTING = Script(Finger(30, 20).move(70, 40, 0.5).move(-70, -40, 0.5))
# By this frame the finger has long been released, and any catching up is over.
RELEASED = 20
DRAG = drag(0, -50, 1.0)
SHORT_DRAG = drag(0, -15, 0.3)


class Pointing(NamedTuple):
    cpu_per_frame: float
    latencies: list[float]


class Drag(NamedTuple):
    cpu: float
    levels: int
    first_write: float
    """From the third finger's landing to the end of the first write."""
    last_write: float
    """From the lift to the end of the last write. Negative if it came before the lift."""


class CpuMeter:
    """Counts a program's threads and all its later children, by giving it a cgroup of its own."""

    def __init__(self, pid: int) -> None:
        self._group = Path(f"/sys/fs/cgroup/bench-{pid}")
        self._group.mkdir()
        (self._group / "cgroup.procs").write_text(str(pid))

    @property
    def seconds(self) -> float:
        usage_usec = (self._group / "cpu.stat").read_text().split()[1]
        return int(usage_usec) / 1e6


@dataclass
class Subject:
    device: Device
    program: Program

    def __post_init__(self) -> None:
        self._cpu = CpuMeter(self.program.pid)

    def point(self) -> Pointing:
        frames = POINTING.frames(self.device.description)
        with TemporaryFile(dir="/run") as events:
            with self._reading_into(events), self._ahead_of_the_player():
                before = self._cpu.seconds
                written = play(self.device, frames, tail=0.05)
                cpu = self._cpu.seconds - before
            events.seek(0)
            arrived = _times_by_stamp(events.read())
        stamps = (int(frame.time * 1e6) for frame in frames)
        released = list(zip(stamps, written, strict=True))[RELEASED:-2]
        return Pointing(cpu / len(frames), [arrived[stamp] - time for stamp, time in released])

    def drag(self, script: Script, start: int) -> Drag:
        Light().level = start
        frames = script.frames(self.device.description)
        with Writes() as watcher:
            before = self._cpu.seconds
            try:
                written = play(self.device, frames, tolerance=0.02)
            finally:
                self._wait_until_idle()
            writes = watcher.since_start()
        return Drag(
            self._cpu.seconds - before,
            len({write.level for write in writes} - {start}),
            writes[0].time - written[0],
            writes[-1].time - written[-1],
        )

    @contextmanager
    def _reading_into(self, events: IO[bytes]) -> Iterator[None]:
        """Stands for the desktop, and keeps the kernel's time of each event."""
        with open(self.device.clone or self.device.node, "rb") as node:
            ioctl(node, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            with Program("cat", stdin=node, stdout=events) as reader:
                waiting_in = Path(f"/proc/{reader.pid}/wchan")
                wait_for(lambda: "evdev_read" in waiting_in.read_text(), "the reader")
                yield

    @contextmanager
    def _ahead_of_the_player(self) -> Iterator[None]:
        """Otherwise the player's own way back to sleep would pad every latency, and the ratios."""
        os.sched_setscheduler(self.program.pid, os.SCHED_FIFO, os.sched_param(95))
        try:
            yield
        finally:
            os.sched_setscheduler(self.program.pid, os.SCHED_OTHER, os.sched_param(0))

    def _wait_until_idle(self) -> None:
        """lisgd is still starting children long after the lift."""

        def is_idle() -> bool:
            before = self._cpu.seconds
            time.sleep(0.3)
            return self._cpu.seconds == before

        wait_for(is_idle, "the program to finish its work")


def start_subjects(stack: ExitStack, description: Description) -> dict[str, Subject]:
    def plug(name: str) -> Device:
        codes = description.codes | {(e.EV_MSC, e.MSC_TIMESTAMP)}
        return stack.enter_context(Device(replace(description, name=name, codes=codes)))

    device = plug("gestured")
    daemon = stack.enter_context(Daemon(config='[input]\nignore = ["*relay", "lisgd"]'))
    daemon.expect_device(device)
    subjects = {"gestured": Subject(device, daemon)}

    for name, options in {"relay": (), "sd-event relay": ("sd-event",)}.items():
        device = plug(name)
        relay = stack.enter_context(Program(JOB / "relay", device.node, *options))
        relay.expect("grabbed")
        subjects[name] = Subject(device, relay)

    if description.is_screen:  # lisgd knows no touchpads.
        device = plug("lisgd")
        command = ("lisgd", "-d", device.node, *LISGD_OPTIONS, "-g", LISGD_GESTURE)
        subjects["lisgd"] = Subject(device, stack.enter_context(Program(*command)))
    return subjects


def _times_by_stamp(events: bytes) -> dict[int, float]:
    """When each frame arrived, by its MSC_TIMESTAMP. This needs Linux 6.1: from 6.5 on, a copy
    keeps the time of the original event.
    """
    return {
        value: seconds + microseconds / 1e6
        for seconds, microseconds, kind, code, value in INPUT_EVENT.iter_unpack(events)
        if (kind, code) == (e.EV_MSC, e.MSC_TIMESTAMP)
    }
