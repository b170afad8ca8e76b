"""Prints the guest's rows of the benchmark table, in Markdown."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from statistics import median, quantiles
from typing import NamedTuple, TypeVar

from harness import (
    CLICKPAD,
    TOUCHSCREEN,
    Usage,
    steadily,
    systemd_ignoring_backlights,
)

from .subjects import DRAG, SHORT_DRAG, Subject, start_subjects

T = TypeVar("T")
Figures = dict[str, float]

POINTING_ROUNDS = 15
DRAG_ROUNDS = 5
REST = 10
DIRTY_LIMIT_MB = 4
COLUMNS = ("gestured", "relay", "sd-event relay", "lisgd")


class Target(NamedTuple):
    text: str
    is_met: bool


def in_turns(
    subjects: dict[str, Subject], rounds: int, measure: Callable[[Subject], T]
) -> dict[str, list[T]]:
    """Alternates, so that all see the same host. The first round only warms the emulator up."""
    results: dict[str, list[T]] = {name: [] for name in subjects}
    for _ in range(rounds + 1):
        for name, subject in subjects.items():
            results[name].append(steadily(partial(measure, subject)))
    return {name: values[1:] for name, values in results.items()}


def each(results: dict[str, list[T]], figure: Callable[[list[T]], float]) -> Figures:
    return {name: figure(values) for name, values in results.items()}


def within(figures: Figures, limit: float, peer: str) -> Target:
    ratio = figures["gestured"] / figures[peer]
    return Target(f"at most {limit:g} × {peer}: {ratio:.2f}", ratio <= limit)


def at_most(figures: Figures, limit: float) -> Target:
    return Target(f"at most {limit:g}", figures["gestured"] <= limit)


def row(measure: str, figures: Figures, *targets: Target) -> str:
    cells = [
        f"{round(figures[x], 1 if abs(figures[x]) < 100 else None):g}" if x in figures else ""
        for x in COLUMNS
    ]
    verdict = "yes" if all(target.is_met for target in targets) else "**no**"
    wanted = "; ".join(target.text for target in targets)
    return f"| {measure} | {' | '.join(cells)} | {wanted} | {verdict if targets else ''} |"


def pointing_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    results = in_turns(subjects, POINTING_ROUNDS, Subject.point)
    latencies = {
        name: [latency * 1e6 for run in results[name] for latency in run.latencies]
        for name in subjects.keys() - {"lisgd"}
    }
    middle = each(latencies, median)
    yield row(f"Forwarding latency, {kind}, median (µs)", middle, within(middle, 1.5, "relay"))
    tail = each(latencies, lambda values: quantiles(values, n=100)[-1])
    yield row(f"Forwarding latency, {kind}, p99 (µs)", tail, within(tail, 2, "relay"))
    cpu = each(results, lambda runs: median(run.cpu_per_frame for run in runs) * 1e6)
    yield row(f"CPU while pointing, {kind} (µs a frame)", cpu)


def drag_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    dimmers = {name: subject for name, subject in subjects.items() if "relay" not in name}
    from_low = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(DRAG, 5))
    # Only the first write is timed from here, and a short drag spares the wait for lisgd's backlog.
    from_middle = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(SHORT_DRAG, 50))

    def against_lisgd(figures: Figures, limit: float) -> list[Target]:
        return [within(figures, limit, "lisgd")] if "lisgd" in figures else []

    cpu = each(from_low, lambda runs: median(run.cpu for run in runs) * 1e3)
    yield row(f"CPU for the drag, {kind} (ms)", cpu, *against_lisgd(cpu, 0.1))
    levels = each(from_low, lambda runs: median(run.levels for run in runs))
    enough = Target("at least 40", levels["gestured"] >= 40)
    yield row(f"Distinct levels in the drag, {kind}", levels, enough)
    first = each(from_middle, lambda runs: median(run.first_write for run in runs) * 1e3)
    yield row(f"Third finger to first write, {kind} (ms)", first, *against_lisgd(first, 1))
    last = each(from_low, lambda runs: max(run.last_write for run in runs) * 1e3)
    yield row(f"Lift to end of last write, {kind}, worst (ms)", last, at_most(last, 17))


def resting_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    usages = {name: Usage(subject.program.pid) for name, subject in subjects.items()}
    before = {name: usage.wakeups for name, usage in usages.items()}
    time.sleep(REST)
    wakeups: Figures = {name: usage.wakeups - before[name] for name, usage in usages.items()}
    # Outside systemd there is no watchdog to feed.
    none = Target("none but the watchdog", not wakeups["gestured"])
    yield row(f"Wake-ups in {REST} s at rest, {kind}", wakeups, none)
    dirty = {name: usage.private_dirty_mb for name, usage in usages.items()}
    yield row(f"Private dirty memory, {kind} (MB)", dirty, at_most(dirty, DIRTY_LIMIT_MB))
    resident = {name: usage.resident_mb for name, usage in usages.items()}
    yield row(f"Resident memory, {kind} (MB)", resident)


def main() -> None:
    print(
        f"| Measure | {' | '.join(COLUMNS)} | Target | Met |\n|---|{'--:|' * len(COLUMNS)}---|---|"
    )
    for kind, description in {"screen": TOUCHSCREEN, "pad": CLICKPAD}.items():
        with systemd_ignoring_backlights(), ExitStack() as stack:
            subjects = start_subjects(stack, description)
            for rows in (pointing_rows, drag_rows, resting_rows):
                print(*rows(kind, subjects), sep="\n", flush=True)


if __name__ == "__main__":
    main()
