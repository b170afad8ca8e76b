"""Asks real libinput whether the desktop can tell a touch with gestured from the same touch without.

Usage: python3 -m scoring.transparency [--guest sid|trixie] [--seed N] [RECORDINGS]

Each touch, and what `gestured replay` forwards of it, is played to libinput on a stepped clock in the
test guest, or in the guest of a live desktop. docs/suppression.md has the targets and the figures.
"""

import argparse
import hashlib
import math
import os
import struct
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from touches import codes as c
from touches import evemu
from touches.evemu import Axis, Description, TimedEvent

from . import hands, mishaps, untidy
from .score import replay

ROOT = Path(__file__).resolve().parents[3]
SEEDED_TOUCHES = 1200
# Each drag is played with every one of these mishaps, 13 times in all.
SEEDED_DRAGS = 10
MISHAPS = mishaps.as_it_is, mishaps.dropout, mishaps.one_by_one, mishaps.sticking, mishaps.thumb
# The measure of a drag, of which the desktop must get no click, scroll, swipe or pinch.
HIDDEN = "hidden"
DESCRIPTION_TAGS = "N:", "I:", "P:", "B:", "A:"
BUTTON_NAMES = {0x110: "left", 0x111: "right", 0x112: "middle"}
# A distance may differ by these shares at the median and at worst, or by so many pixels.
MEDIAN_ERROR, WORST_ERROR, SMALL_ERROR = 0.03, 0.15, 5
# The most pixels that the pointer may go further, in any touch.
STRAY_DISTANCE = 100
# A pinch is measured as the pixels by which it would resize a picture of this width.
PICTURE_WIDTH = 100


@dataclass
class Seen:
    """What libinput made of a touch."""

    clicks: list[str] = field(default_factory=list)
    distances: dict[str, float] = field(default_factory=lambda: defaultdict(float))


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


def add_pair(program: str, case: Path, name: str, folder: Path) -> bool:
    """Stores a touch as the pad alone and as gestured gives it. Returns whether a gesture took it."""
    with tempfile.NamedTemporaryFile() as forwarded:
        lines = replay(program, case, "--config", "/dev/null", "--forwarded", forwarded.name)
        if not lines:
            sys.exit(f"{name} could not be replayed.")
        add_touch(case, f"{name}.alone", folder)
        add_touch(Path(forwarded.name), f"{name}.forwarded", folder)
    return bool(lines[-1]["claimed"])


def add_hand(program: str, hand: hands.Hand, name: str, folder: Path) -> bool:
    with tempfile.NamedTemporaryFile("w") as case:
        print(hand.evemu(), end="", file=case, flush=True)
        return add_pair(program, Path(case.name), name, folder)


def prepare(program: str, recordings: list[Path], seed: int, folder: Path) -> dict[str, str | None]:
    """Fills the folder, and returns what to measure of each touch."""
    measures: dict[str, str | None] = {}
    for path in recordings:
        if not Description.load(path).is_screen:
            add_pair(program, path, path.stem, folder)
            measures[path.stem] = None
    random = Random(seed)
    for number in range(SEEDED_TOUCHES):
        touch = untidy.touch(random, number)
        if add_hand(program, touch.hand, touch.name, folder):
            sys.exit(f"A gesture took {touch.name}, which is none.")
        measures[touch.name] = touch.measure
    for drag in [hands.drag(random) for _ in range(SEEDED_DRAGS)]:
        for mishap, hand in ((each, hand) for each in MISHAPS for hand in each(drag)):
            name = f"{mishap.__name__}-{len(measures)}"
            add_hand(program, hand, name, folder)
            measures[name] = HIDDEN
    return measures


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
        elif name == "pinch":
            seen.distances[name] += PICTURE_WIDTH * abs(first - 1)
        else:
            seen.distances[name] += math.hypot(first, second)
    return touches


def judge(measures: dict[str, str | None], touches: dict[str, Seen]) -> bool:
    """Prints each fault and the figures, and returns whether every target is met."""
    faults = []
    errors: dict[str, list[float]] = defaultdict(list)
    clicks, farthest = 0, 0.0
    for name, measure in measures.items():
        alone, forwarded = touches[f"{name}.alone"], touches[f"{name}.forwarded"]
        if measure == HIDDEN:
            leaks = [kind for kind, far in forwarded.distances.items() if far and kind != "pointer"]
            faults += [f"{name}: the drag leaks a {kind}" for kind in leaks + forwarded.clicks]
            continue
        clicks += len(alone.clicks)
        if alone.clicks != forwarded.clicks:
            before, after = (dict(Counter(seen.clicks)) for seen in (alone, forwarded))
            faults.append(f"{name}: the clicks are {after}, not {before}")
        stray = forwarded.distances["pointer"] - alone.distances["pointer"]
        farthest = max(farthest, stray)
        if stray >= STRAY_DISTANCE:
            faults.append(f"{name}: the pointer goes {stray:.0f} px further")
        if measure:
            wanted, got = alone.distances[measure], forwarded.distances[measure]
            errors[measure] += [abs(got - wanted) / wanted] if wanted else []
            if abs(got - wanted) > max(WORST_ERROR * wanted, SMALL_ERROR):
                faults.append(f"{name}: the {measure} goes {got:.0f} px, not {wanted:.0f}")
    drags = sum(measure == HIDDEN for measure in measures.values())
    print(f"{drags} drags and {len(measures) - drags} other touches, with {clicks} clicks.")
    print(f"The pointer went at most {farthest:.0f} px further.")
    for measure, shares in sorted(errors.items()):
        print(
            f"{measure}: {len(shares)} differ by {median(shares):.1%}, at worst {max(shares):.1%}"
        )
        if median(shares) > MEDIAN_ERROR:
            faults.append(f"The median {measure} is over its target.")
    for fault in faults:
        print(fault)
    return not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--guest", choices=["sid", "trixie"])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("recordings", nargs="?", type=Path)
    options = parser.parse_args()
    recordings = sorted(options.recordings.glob("none/*.evemu")) if options.recordings else []
    with tempfile.TemporaryDirectory() as name:
        program = str(ROOT / ".build/release/gestured")
        measures = prepare(program, recordings, options.seed, Path(name))
        touches = read_events(play_in_guest(Path(name), options.guest))
    return 0 if judge(measures, touches) else 1


if __name__ == "__main__":
    sys.exit(main())
