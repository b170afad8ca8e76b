"""Usage: load.py MINUTES. Prints how the packaged service forwards under each load, in Markdown."""

import ctypes
import sys
import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from statistics import median, quantiles

from evdev import ecodes as e

from harness import CLICKPAD, CONFIG, JOB, Device, Login, Program, Service, play, run, wait_for

from .subjects import POINTING, RELEASED, copy_of

# stress-ng's options. The guest has two CPUs and 2 GB.
LOADS = {
    "all cores busy": ("--cpu", "8"),
    "disk writes": ("--hdd", "4", "--hdd-bytes", "512M"),
    "memory and swap": ("--vm", "4", "--vm-bytes", "2200M", "--vm-keep", "--vm-method", "zero-one"),
    "none": (),
}
# What makes the service's priority, and so its peer's.
PRIORITY = (
    "Slice",
    "Nice",
    "CPUSchedulingPolicy",
    "CPUSchedulingPriority",
    "CPUWeight",
    "IOWeight",
    "MemoryMin",
    "MemorySwapMax",
    "OOMScoreAdjust",
)
MCL_CURRENT_AND_FUTURE = 3


@dataclass
class Subject:
    """A pad, and the listener at the end of its way."""

    device: Device
    listener: Program
    is_forwarded: bool
    latencies: list[float] = field(default_factory=list)
    merged: int = 0
    lost: int = 0

    def point(self) -> None:
        frames = POINTING.frames(self.device.description)
        self.listener.take()
        written = play(self.device, frames, tail=0.05, tolerance=None)
        if self.is_forwarded:
            stamps = [int(frame.time * 1e6) for frame in frames]
            self._match(list(zip(stamps, written, strict=True))[RELEASED:-2], lift=stamps[-1])
        else:
            self.latencies += [(given - made) / 1e6 for made, given in self._heard()][RELEASED:]

    def _heard(self) -> list[tuple[int, int]]:
        rows = map(str.split, self.listener.take().splitlines())
        return [(int(row[0]), int(row[1])) for row in rows if len(row) == 2]

    def _match(self, written: list[tuple[int, float]], lift: int) -> None:
        """Positions are absolute, so a frame that was merged arrives with the next that was not.
        It is lost if none has come by the time of the watchdog. The lift carries no position.
        """
        waiting = deque(written)
        limit = time.monotonic() + 3
        while waiting and time.monotonic() < limit:
            for carrier, arrival in self._heard():
                if carrier >= lift:
                    continue
                # The end of the last stroke may come late, with a high stamp.
                while waiting and waiting[0][0] <= carrier and waiting[0][1] <= arrival / 1e6:
                    stamp, at = waiting.popleft()
                    self.latencies.append(arrival / 1e6 - at)
                    self.merged += stamp != carrier
            time.sleep(0.02)
        self.lost += len(waiting)

    @property
    def p99(self) -> float:
        return quantiles(self.latencies, n=100)[-1]

    @property
    def cell(self) -> str:
        figures = median(self.latencies), self.p99, max(self.latencies)
        return ", ".join(f"{figure * 1e3:.1f}" for figure in figures)


@contextmanager
def unit(name: str, *arguments: object) -> Iterator[None]:
    run("systemd-run", "--quiet", "--collect", f"--unit={name}", *map(str, arguments))
    try:
        yield
        run("systemctl", "is-active", name)
    finally:
        run("systemctl", "kill", "--signal=KILL", name, check=False)
        run("systemctl", "stop", name, check=False)


@contextmanager
def swap() -> Iterator[None]:
    run("sh", "-c", "fallocate -l 1G /swap && chmod 600 /swap && mkswap /swap && swapon /swap")
    yield
    run("swapoff", "/swap")


def start_subjects(stack: ExitStack, service: Service) -> list[Subject]:
    """The service's, interception-tools' and libinput's."""

    def listen(device: Device, mode: str) -> Subject:
        node = wait_for(lambda: copy_of(device), "a copy") if mode == "raw" else device.node
        listener = stack.enter_context(Program(JOB / "listener", mode, str(node)))
        listener.expect("listening")
        return Subject(device, listener, is_forwarded=mode == "raw")

    codes = CLICKPAD.codes | {(e.EV_MSC, e.MSC_TIMESTAMP)}
    ours, peer, bare = (
        stack.enter_context(Device(replace(CLICKPAD, name=name, codes=codes)))
        for name in ("gestured", "interception", "bare")
    )
    CONFIG.write_text('[input]\nignore = ["interception", "bare"]\n')
    service.start(beside_the_player=False)
    service.journal.expect_device(ours)
    settings = {name: service[name] for name in PRIORITY}
    settings["CPUSchedulingPolicy"] = {"0": "other", "1": "fifo", "2": "rr"}[
        settings["CPUSchedulingPolicy"]
    ]
    same = [
        f"--property={name}={value}" for name, value in settings.items() if "not set" not in value
    ]
    pipeline = f"interception -g {peer.node} | uinput -d {peer.node}"
    stack.enter_context(unit("interception", *same, "sh", "-c", pipeline))
    return [listen(ours, "raw"), listen(peer, "raw"), listen(bare, "libinput")]


def measure(subjects: list[Subject], minutes: float) -> list[Subject]:
    """They take turns, so that all see the same load."""
    subjects = [replace(subject, latencies=[], merged=0, lost=0) for subject in subjects]
    end = time.monotonic() + minutes * 60
    while time.monotonic() < end:
        for subject in subjects:
            subject.point()
    return subjects


def main(minutes: float) -> None:
    # A player that was paged out would play no frames to measure.
    ctypes.CDLL(None).mlockall(MCL_CURRENT_AND_FUTURE)
    print("| Load | gestured | interception | libinput alone | Ratio of p99, at most 1", end=" ")
    print("| Frames | Merged | Lost | Restarts |\n|---|" + "--:|" * 8)
    with ExitStack() as stack:
        stack.enter_context(swap())
        service = stack.enter_context(Service())
        user = stack.enter_context(Login("loaded", terminal=1))
        user.activate()
        subjects = start_subjects(stack, service)
        measure(subjects, 0.1)  # This warms the emulator up.
        for name, options in LOADS.items():
            with ExitStack() as load:
                if options:
                    place = (
                        f"--uid={user.uid}",
                        f"--slice=user-{user.uid}.slice",
                        f"--working-directory={user.home}",
                    )
                    load.enter_context(unit("load", *place, "stress-ng", *options))
                ours, peer, bare = measure(subjects, minutes if options else min(minutes, 1))
            cells = (name, ours.cell, peer.cell, bare.cell, f"{ours.p99 / peer.p99:.2f}")
            counts = len(ours.latencies) + ours.lost, ours.merged, ours.lost, service["NRestarts"]
            print("|", " | ".join((*cells, *map(str, counts))), "|", flush=True)
    print(
        "Pages swapped out:",
        run("sed", "-n", "s/^pswpout //p", "/proc/vmstat").stdout,
        file=sys.stderr,
    )


if __name__ == "__main__":
    main(float(sys.argv[1]))
