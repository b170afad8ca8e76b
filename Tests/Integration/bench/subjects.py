"""The programs under comparison, each on a device of its own, and what is measured."""

import os
import struct
import subprocess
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
    """Counts programs' threads and all their later children, by giving them a cgroup of their own."""

    def __init__(self, programs: list[Program]) -> None:
        self._group = Path(f"/sys/fs/cgroup/bench-{programs[0].pid}")
        self._group.mkdir()
        for program in programs:
            (self._group / "cgroup.procs").write_text(str(program.pid))

    @property
    def seconds(self) -> float:
        usage_usec = (self._group / "cpu.stat").read_text().split()[1]
        return int(usage_usec) / 1e6


@dataclass
class Subject:
    device: Device
    programs: list[Program]

    def __post_init__(self) -> None:
        self._cpu = CpuMeter(self.programs)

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
        # A frame that was merged into a later one is timed by that one's arrival.
        latencies = [
            arrived[min(x for x in arrived if x >= stamp)] - time for stamp, time in released
        ]
        return Pointing(cpu / len(frames), latencies)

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
        with open(copy_of(self.device) or self.device.node, "rb") as node:
            ioctl(node, EVIOCSCLOCKID, struct.pack("i", time.CLOCK_MONOTONIC))
            with Program("cat", stdin=node, stdout=events) as reader:
                waiting_in = Path(f"/proc/{reader.pid}/wchan")
                wait_for(lambda: "evdev_read" in waiting_in.read_text(), "the reader")
                yield

    @contextmanager
    def _ahead_of_the_player(self) -> Iterator[None]:
        """Otherwise the player's own way back to sleep would pad every latency, and the ratios."""
        for program in self.programs:
            os.sched_setscheduler(program.pid, os.SCHED_FIFO, os.sched_param(95))
        try:
            yield
        finally:
            for program in self.programs:
                os.sched_setscheduler(program.pid, os.SCHED_OTHER, os.sched_param(0))

    def _wait_until_idle(self) -> None:
        """lisgd is still starting children long after the lift."""

        def is_idle() -> bool:
            before = self._cpu.seconds
            time.sleep(0.3)
            return self._cpu.seconds == before

        wait_for(is_idle, "the program to finish its work")


def copy_of(device: Device) -> str | None:
    """The node of a device's copy. interception-tools' copy is known only by its name."""
    namesakes = (
        f"/dev/input/{name.parts[-3]}"
        for name in Path("/sys/class/input").glob("event*/device/name")
        if name.read_text() == f"{device.name}\n" and name.parts[-3] != device.event
    )
    return device.clone or next(namesakes, None)


def start_subjects(stack: ExitStack, description: Description) -> dict[str, Subject]:
    def plug(name: str) -> Device:
        codes = description.codes | {(e.EV_MSC, e.MSC_TIMESTAMP)}
        return stack.enter_context(Device(replace(description, name=name, codes=codes)))

    device = plug("gestured")
    daemon = stack.enter_context(
        Daemon(config='[input]\nignore = ["relay", "interception", "lisgd"]')
    )
    daemon.expect_device(device)
    subjects = {"gestured": Subject(device, [daemon])}

    peer = plug("interception")
    reader = stack.enter_context(Program("interception", "-g", peer.node, stdout=subprocess.PIPE))
    writer = stack.enter_context(Program("uinput", "-d", peer.node, stdin=reader.process.stdout))
    wait_for(lambda: copy_of(peer), "interception-tools' copy")
    waiting_in = Path(f"/proc/{reader.pid}/wchan")
    wait_for(lambda: "evdev_read" in waiting_in.read_text(), "the grab, which comes a second late")
    subjects["interception"] = Subject(peer, [reader, writer])

    device = plug("relay")
    relay = stack.enter_context(Program(JOB / "relay", device.node))
    relay.expect("grabbed")
    subjects["relay"] = Subject(device, [relay])

    if description.is_screen:  # lisgd knows no touchpads.
        device = plug("lisgd")
        command = ("lisgd", "-d", device.node, *LISGD_OPTIONS, "-g", LISGD_GESTURE)
        subjects["lisgd"] = Subject(device, [stack.enter_context(Program(*command))])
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
