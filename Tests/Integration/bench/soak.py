"""Usage: soak.py MINUTES. Works the packaged service hard, and checks it after every round."""

import os
import random
import re
import signal
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import NamedTuple

from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    CONFIG,
    PRECISION_PAD,
    START,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    UP,
    Client,
    Description,
    Desktop,
    Device,
    Finger,
    Frame,
    Light,
    Program,
    Script,
    Service,
    Usage,
    clones,
    drag,
    is_at_rest,
    play,
    plug,
    systemd_ignoring_backlights,
    tap,
    wait_for,
)
from harness.hid import HidDevice, HidModel
from harness.scripts import FRAME

from .session import Session

PERIODS = ((CLICKPAD, 0.001), (BLUETOOTH_PAD, 0.011), (TWO_SLOT_PAD, 0.012), (TOUCHSCREEN, FRAME))
HARDWARE: list[Description | HidModel] = [
    *(description for description, _ in PERIODS),
    PRECISION_PAD,
]
# The device at this index plays only `STROKES`, so any click from it is a stray one.
NEVER_CLICKS = 1
STROKES = [drag(dx, dy, fingers=n) for dx, dy in ((0, -30), (0, 30), (30, 5)) for n in range(1, 5)]
SCRIPTS = (
    *STROKES,
    *(tap(fingers) for fingers in range(1, 4)),
    Script(Finger(50, 40).move(20, 0, 0.4), clicks=[(0.1, 0.3)]),
)
SETTINGS = """
backlight.screens = "all"
gesture.brightness.travel = {travel}
gesture.volume = {{ type = "drag", fingers = 4, action = "volume" }}
gesture.key = {{ type = "swipe", fingers = 4, direction = "right", action = "keys", keys = "a" }}
"""
ROUND = 6
# Room for the allocator's own variation. A leak of 2 bytes a frame exceeds it in a default run.
MEMORY_SLACK_MB = 0.26


class Sample(NamedTuple):
    resident_mb: float
    descriptors: int

    @classmethod
    def of(cls, usage: Usage) -> "Sample":
        return cls(usage.resident_mb, usage.descriptors)


class Soak:
    def __init__(self, stack: ExitStack) -> None:
        self.service = service = stack.enter_context(Service())
        self.desktop = stack.enter_context(Desktop())
        self.random = random.Random(1)
        self.counts: Counter[str] = Counter()
        self.frames = [[x.frames(device, period) for x in SCRIPTS] for device, period in PERIODS]
        del self.frames[NEVER_CLICKS][len(STROKES) :]
        self.devices = [plug(hardware) for hardware in HARDWARE]
        self.frames.append([self.devices[-1].frames(script) for script in SCRIPTS])
        CONFIG.write_text(SETTINGS.format(travel=49))
        service.start(beside_the_player=False)
        self.pid = service.pid
        for device in self.devices:
            service.journal.expect_device(device)
        self.session = Session(stack)

    def round(self) -> tuple[Sample, Sample]:
        """Fingers work on every device through three mishaps, then one is replugged."""
        self.service.journal.take()
        with ThreadPoolExecutor(len(self.devices)) as pool:
            hands = pool.map(self._work, self.devices, map(self._programme, self.frames))
            for disturb in self.random.sample([self._reload, self._overflow, self._upset], 3):
                time.sleep(self.random.uniform(0, ROUND / 4))
                disturb()
            self.counts["frames"] += sum(hands)
        self._check_at_rest()
        self._replug(self.random.randrange(len(self.devices)))
        assert self.service.pid == self.pid, "the service was restarted"
        self._check_dimming(self.random.choice(self.devices))
        wait_for(lambda: clones() == len(self.devices), "one clone for each device")
        self.counts["rounds"] += 1
        return Sample.of(self.service.usage), Sample.of(self.session.usage)

    def _programme(self, scripts: list[list[Frame]]) -> list[Frame]:
        frames: list[Frame] = []
        clock = 0.0
        while clock < ROUND:
            frames += (Frame(clock + at, data) for at, data in self.random.choice(scripts))
            clock = frames[-1].time + self.random.uniform(0.01, 0.3)
        return frames

    def _work(self, device: Device, frames: list[Frame]) -> int:
        return len(play(device, frames, tolerance=None))

    def _reload(self) -> None:
        self.counts["reloads"] += 1
        self.service.configure(SETTINGS.format(travel=50 + self.counts["reloads"] % 30))

    def _upset(self) -> None:
        name, mishap = self.random.choice(list(self.session.mishaps.items()))
        self.counts[name] += 1
        mishap()

    def _overflow(self) -> None:
        """Sends far more than a reader's queue holds while the daemon cannot read."""
        flood = Frame.of(0, [(e.EV_ABS, e.ABS_X, 1500)]).data
        flood += Frame.of(0, [(e.EV_ABS, e.ABS_X, 1600)]).data
        os.kill(self.pid, signal.SIGSTOP)
        for device in self.devices:
            if not isinstance(device, HidDevice):  # That takes reports, and not events.
                os.write(device.fd, flood * 1024)
                self.counts["overflows"] += 1
        os.kill(self.pid, signal.SIGCONT)

    def _replug(self, index: int) -> None:
        """Pulls the device out with fingers on it."""
        self.counts["replugs"] += 1
        old, frames = self.devices[index], self.random.choice(self.frames[index])
        self._work(old, frames[: len(frames) // 2])
        old.close()
        self.service.journal.expect_device(old, "removed")
        self.service.journal.take()
        self.devices[index] = plug(HARDWARE[index])
        self.service.journal.expect_device(self.devices[index])

    def _check_dimming(self, device: Device) -> None:
        """The socket is the judge, as the mock of a desktop moves no backlight."""

        def has_risen() -> bool:
            return any(
                x["name"] == "acpi_video0" and x["value"] > START for x in feed.events("level")
            )

        with Client(request=b"1 level member\n") as feed:
            feed.expect("hello")
            Light().level = START
            play(device, UP, tolerance=None)
            wait_for(has_risen, "the panel's level to rise")

    def _check_at_rest(self) -> None:
        def has_let_go() -> bool:
            return all((clone := device.clone) and is_at_rest(clone) for device in self.devices)

        wait_for(has_let_go, "every clone to have nothing down", 5)
        seen, node = self.desktop.look(), Path(self.devices[NEVER_CLICKS].clone or "").name
        assert not re.search(rf"{node} +POINTER_BUTTON", seen.text), f"a stray click:\n{seen.text}"
        self.counts["desktop events"] += len(seen.events)


def judge(name: str, samples: Sequence[Sample]) -> None:
    """The first third is left to warm up: code is paged in and buffers reach their size."""
    third = max(1, len(samples) // 3)
    warm, last = samples[third - 1], samples[-1]
    peak = max(sample.resident_mb for sample in samples)
    descriptors = sorted({sample.descriptors for sample in samples})
    print(
        f"{name}, resident MB: {samples[0].resident_mb:.2f} after one round, {warm.resident_mb:.2f} after a"
        f" third of the run, {last.resident_mb:.2f} at the end, {peak:.2f} at most."
    )
    print(f"{name}, descriptors: {descriptors}.")
    assert last.resident_mb <= warm.resident_mb + MEMORY_SLACK_MB, "memory grew"
    # What is connected varies from round to round, and a leak would lift even the fewest.
    early, late = samples[: len(samples) // 2 + 1], samples[len(samples) // 2 :]
    assert min(x.descriptors for x in late) <= median(x.descriptors for x in early), (
        "descriptors grew"
    )


def main(minutes: float) -> None:
    with ExitStack() as stack:
        stack.enter_context(systemd_ignoring_backlights())
        soak = Soak(stack)
        for cpu in os.sched_getaffinity(0):
            hog = stack.enter_context(Program("sh", "-c", "while :; do :; done"))
            os.sched_setaffinity(hog.pid, {cpu})
        end = time.monotonic() + minutes * 60
        samples = [soak.round()]
        while time.monotonic() < end:
            samples.append(soak.round())
        print(", ".join(f"{count} {name}" for name, count in soak.counts.items()))
        service, agent = zip(*samples, strict=True)
        judge("Service", service)
        judge("Agent", agent)
        print("No stuck contact, no stray click, no restart, and no growth.")


if __name__ == "__main__":
    main(float(sys.argv[1]))
