"""Asks real libinput whether the desktop can tell a touch with gestured from the same touch without.

Usage: python3 -m scoring.transparency [--guest sid|trixie] [--seed N] [RECORDINGS]

Each touch, and what `gestured replay` forwards of it, is played to libinput on a stepped clock in the
test guest, or in the guest of a live desktop. docs/suppression.md has the targets and the figures.
The same guest also plays the touches of scoring.sharing.
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from statistics import median

from touches.evemu import Description

from . import hands, mishaps, sharing, untidy
from .stepped import (
    MEDIAN_ERROR,
    ROOT,
    STRAY_DISTANCE,
    Seen,
    add_hand,
    add_pair,
    is_same_distance,
    play_in_guest,
    read_events,
)

SEEDED_TOUCHES = 1200
# Each drag is played with every one of these mishaps, 13 times in all.
SEEDED_DRAGS = 10
MISHAPS = mishaps.as_it_is, mishaps.dropout, mishaps.one_by_one, mishaps.sticking, mishaps.thumb
# The measure of a drag, of which the desktop must get no click, scroll, swipe or pinch.
HIDDEN = "hidden"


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
            if not is_same_distance(got, wanted):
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
        cases = sharing.prepare(program, options.seed, Path(name))
        touches = read_events(play_in_guest(Path(name), options.guest))
    return 0 if all([judge(measures, touches), sharing.judge(cases, touches)]) else 1


if __name__ == "__main__":
    sys.exit(main())
