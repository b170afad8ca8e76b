"""Plays touches, and what gestured forwards of them, to real libinput on a stepped clock."""

import hashlib
import math
import os
import struct
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from touches import codes as c
from touches import evemu
from touches.evemu import Axis, Description, TimedEvent

from . import hands
from .score import replay

ROOT = Path(__file__).resolve().parents[3]
DESCRIPTION_TAGS = "N:", "I:", "P:", "B:", "A:"
BUTTON_NAMES = {0x110: "left", 0x111: "right", 0x112: "middle"}
# A pinch is measured as the pixels by which it would resize a picture of this width.
PICTURE_WIDTH = 100
# A distance may differ by these shares at the median and at worst, or by so many pixels.
MEDIAN_ERROR, WORST_ERROR, SMALL_ERROR = 0.03, 0.15, 5
# The most pixels that the pointer may go further, in any touch.
STRAY_DISTANCE = 100


@dataclass
class Seen:
    """What libinput made of a touch."""

    clicks: list[str] = field(default_factory=list)
    distances: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    gestures: list[str] = field(default_factory=list)
    """Each swipe and pinch with its number of fingers, such as "swipe-3"."""
    swiped: complex = 0
    """The sum of the swipes' steps, in which trembling cancels out."""


def is_same_distance(got: float, wanted: float) -> bool:
    return abs(got - wanted) <= max(WORST_ERROR * wanted, SMALL_ERROR)


def reset_events(axes: dict[int, Axis]) -> list[TimedEvent]:
    """The events that put a device back to its first state, in which slot 0 is the current one."""
    report = (c.EV_SYN, c.SYN_REPORT, 0)
    events = [(c.EV_KEY, code, 0) for code in c.BUTTONS]
    events += [(c.EV_ABS, code, 0) for code in axes if code < c.ABS_MT_SLOT]
    for slot in range(axes.get(c.ABS_MT_SLOT, Axis(0, -1)).maximum, -1, -1):
        events += [(c.EV_ABS, c.ABS_MT_SLOT, slot), (c.EV_ABS, c.ABS_MT_TRACKING_ID, 0xFFFF)]
        events += [(c.EV_ABS, code, 0) for code in axes if code > c.ABS_MT_SLOT]
        events += [(c.EV_ABS, c.ABS_MT_TRACKING_ID, -1), report]
    return [(0, *event) for event in [*events, report]]


def pack(events: list[TimedEvent]) -> bytes:
    start = events[0][0] if events else 0
    return b"".join(
        struct.pack("qqHHi", *divmod(round((time - start) * 10**6), 10**6), *event)
        for time, *event in events
    )


def add_touch(case: Path, name: str, folder: Path) -> None:
    """Stores an evemu file in the folder of its device. The guest makes each device only once."""
    lines = case.read_text(errors="replace").splitlines()
    description = "".join(f"{line}\n" for line in lines if line.startswith(DESCRIPTION_TAGS))
    device = folder / hashlib.sha256(description.encode()).hexdigest()[:12]
    if not device.exists():
        device.mkdir()
        (device / "description").write_text(description)
        (device / "reset").write_bytes(pack(reset_events(Description.load(case).axes)))
    (device / f"{name}.events").write_bytes(pack(evemu.read_events(case)))


def add_pair(program: str, case: Path, name: str, folder: Path, config: str = "") -> bool:
    """Stores a touch as the pad alone and as gestured gives it. Returns whether a gesture took it."""
    with tempfile.NamedTemporaryFile() as forwarded, tempfile.NamedTemporaryFile("w") as settings:
        print(config, file=settings, flush=True)
        lines = replay(program, case, "--config", settings.name, "--forwarded", forwarded.name)
        if not lines:
            sys.exit(f"{name} could not be replayed.")
        add_touch(case, f"{name}.alone", folder)
        add_touch(Path(forwarded.name), f"{name}.forwarded", folder)
    return bool(lines[-1]["claimed"])


def add_hand(program: str, hand: hands.Hand, name: str, folder: Path, config: str = "") -> bool:
    with tempfile.NamedTemporaryFile("w") as case:
        print(hand.evemu(), end="", file=case, flush=True)
        return add_pair(program, Path(case.name), name, folder, config)


def play_in_guest(folder: Path, suite: str | None) -> str:
    source = ROOT / "Tests/Integration/transparency/stepped_libinput.c"
    flags = ["-O2", "-Wall", "-Wextra", "-Werror", "-rdynamic"]
    subprocess.run(["cc", *flags, "-o", folder / source.stem, source, "-linput"], check=True)
    guest = (
        ["Tests/Integration/live/guest/run", suite] if suite else ["Tests/Integration/guest/run"]
    )
    command = ["env", "-C", "tests", "python3", "-m", "transparency.play", "/opt/job/files"]
    subprocess.run(
        [*guest, *command], cwd=ROOT, env={**os.environ, "FILES": str(folder)}, check=True
    )
    results = f".build/desktops/{suite}/out" if suite else ".build/guest/out"
    return (ROOT / results / "libinput-events").read_text()


def read_events(text: str) -> dict[str, Seen]:
    touches: dict[str, Seen] = {}
    seen = Seen()
    for words in map(str.split, text.splitlines()):
        if words[0] == "touch":
            seen = touches[words[1].removesuffix(".events")] = Seen()
            continue
        name, first, second = words[1], float(words[2]), float(words[3])
        if name == "button":
            seen.clicks += [BUTTON_NAMES.get(int(first), "other")] * int(second)
        elif name == "swipe-begin":
            seen.gestures.append(f"swipe-{first:.0f}")
        elif name == "pinch":
            seen.gestures.append(f"pinch-{second:.0f}")
            seen.distances[name] += PICTURE_WIDTH * abs(first - 1)
        else:
            seen.distances[name] += math.hypot(first, second)
            seen.swiped += complex(first, second) * (name == "swipe")
    return touches
