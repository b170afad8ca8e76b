"""Replays a folder of cases, and prints false claims, misses and delays."""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

from . import streams

# For each figure, the most milliseconds allowed for its median, its 90th percentile and its worst.
TARGETS = {
    "touchpad: first 1.5 mm": (0, 0, 73),
    # A dropout among three undecided contacts is kept from the desktop for as long as it could click.
    "touchpad: landings": (0, 0, 220),
    "touchpad: lifts": (0, 0, 220),
    "touchpad: buttons": (0, 0, 0),
    # A replay has no agent, so still fingers wait 160 ms after each landing.
    "touchscreen: landings": (160, 160, 400),
}


def replay(program: str, case: Path, *options: str) -> list[dict[str, Any]] | None:
    """The JSON lines of a replay; None if it failed."""
    result = subprocess.run(
        [program, "replay", str(case), "--json", *options], capture_output=True, check=False
    )
    if result.returncode:
        print(f"unread: {result.stderr.decode().strip()}")
        return None
    return [json.loads(line) for line in result.stdout.splitlines()]


def is_expected(outcome: str, summary: dict[str, Any]) -> bool:
    change = summary["brightness_end"] - summary["brightness_start"]
    claimed = summary["claimed"] > 0
    return bool(
        {
            "none": not claimed,
            "up": change > 0,
            "down": change < 0,
            "claimed": claimed,
            "any": True,
        }[outcome]
    )


def add_delays(
    original: streams.Stream, forwarded: streams.Stream, delays: dict[str, list[float]]
) -> bool:
    """Returns whether the desktop got every landing, lift and button."""
    kind = "touchscreen" if original.is_screen else "touchpad"
    for name in ("landings", "lifts", "buttons"):
        before, after = getattr(original, name), getattr(forwarded, name)
        # A recording that stops with something down gets extra events that release it.
        if len(after) < len(before):
            return False
        delays[f"{kind}: {name}"] += [
            late - early for early, late in zip(before, after, strict=False)
        ]
    if (
        original.is_screen
        or original.has_resolution
        and all(touch.fingers <= 2 for touch in original.touches)
    ):
        for real, shown in zip(original.touches, forwarded.touches, strict=False):
            if real.moved is not None:
                delays[f"{kind}: first 1.5 mm"].append(
                    (shown.end if shown.moved is None else shown.moved) - real.moved
                )
    return True


def print_delays(delays: dict[str, list[float]]) -> bool:
    """Returns whether every target is met."""
    print(f"{'delay in ms':28}{'n':>6}{'median':>8}{'p90':>8}{'worst':>8}")
    is_met = True
    for name, values in sorted(item for item in delays.items() if item[1]):
        figures = [
            round(sorted(values)[round(share * (len(values) - 1))]) for share in (0.5, 0.9, 1)
        ]
        is_over = any(
            figure > limit for figure, limit in zip(figures, TARGETS.get(name, ()), strict=False)
        )
        is_met &= not is_over
        print(
            f"{name:28}{len(values):6}"
            + "".join(f"{figure:8}" for figure in figures)
            + "  OVER TARGET" * is_over
        )
    return is_met


def main(program: str, folder: Path) -> int:
    totals: dict[str, int] = defaultdict(int)
    faults: dict[str, int] = defaultdict(int)
    delays: dict[str, list[float]] = defaultdict(list)
    with tempfile.NamedTemporaryFile() as forwarded:
        for outcome in ("none", "up", "down", "claimed", "any"):
            fault = {"none": "false claims", "any": "unjudged"}.get(outcome, "misses")
            for case in sorted((folder / outcome).glob("*.evemu")):
                totals[fault] += 1
                totals["unread"] += 1
                lines = replay(
                    program, case, "--config", "/dev/null", "--forwarded", forwarded.name
                )
                if lines is None:
                    faults["unread"] += 1
                elif not is_expected(outcome, lines[-1]):
                    faults[fault] += 1
                    print(f"{fault}: {case}")
                elif outcome == "none" and not add_delays(
                    streams.read(case), streams.read(Path(forwarded.name)), delays
                ):
                    faults["lost events"] += 1
                    print(f"lost events: {case}")
    if not totals:
        print(f"There are no cases in {folder}.")
        return 66
    for name in ("false claims", "misses", "unread"):
        print(f"{name}: {faults[name]} of {totals[name]}")
    return 0 if print_delays(delays) and not any(faults.values()) else 1


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: Tests/Integration/scoring/run CASES")
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
