"""Prints the guest's rows of the benchmark table, in Markdown."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from statistics import mean, median, quantiles
from typing import NamedTuple, TypeVar

from harness import CLICKPAD, TOUCHSCREEN, steadily, systemd_ignoring_backlights
from installed import Usage

from .subjects import Subject, start_subjects

T = TypeVar("T")
Figures = dict[str, float]

POINTING_ROUNDS = 15
PROFILE_ROUNDS = 7
DRAG_ROUNDS = 5
REST = 10
COLUMNS = ("gestured", "relay", "waiting relay", "lisgd")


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
    yield row(f"Forwarding latency, {kind}, median (µs)", middle, within(middle, 1.25, "relay"))
    tail = each(latencies, lambda values: quantiles(values, n=100)[-1])
    yield row(f"Forwarding latency, {kind}, p99 (µs)", tail, within(tail, 2, "relay"))
    cpu = each(results, lambda runs: median(run.cpu_per_frame for run in runs) * 1e6)
    limits = {"relay": 1.25, "lisgd": 1.5}
    targets = (within(cpu, limit, peer) for peer, limit in limits.items() if peer in cpu)
    yield row(f"CPU while pointing, {kind} (µs a frame)", cpu, *targets)


def profile_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    """Splits the cost of pointing into a usual frame, and the excess of the unusual ones."""
    results = in_turns(subjects, PROFILE_ROUNDS, Subject.profile)
    costs = {
        name: [median(frame) * 1e6 for frame in zip(*runs, strict=True)]
        for name, runs in results.items()
    }
    yield row(f"Profile, {kind}: the median frame (µs)", each(costs, median))
    excess = each(costs, lambda frames: mean(frames) - median(frames))
    yield row(f"Profile, {kind}: the dearer frames' excess (µs a frame)", excess)
    yield row(f"Profile, {kind}: the dearest frame (µs)", each(costs, max))


def drag_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    dimmers = {name: subject for name, subject in subjects.items() if "relay" not in name}
    from_low = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(5))
    from_middle = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(50))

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
    soon = Target("at most 17", last["gestured"] <= 17)
    yield row(f"Lift to end of last write, {kind}, worst (ms)", last, soon)


def resting_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    usages = {name: Usage(subject.program.pid) for name, subject in subjects.items()}
    before = {name: usage.wakeups for name, usage in usages.items()}
    time.sleep(REST)
    wakeups: Figures = {name: usage.wakeups - before[name] for name, usage in usages.items()}
    yield row(
        f"Wake-ups in {REST} s at rest, {kind}", wakeups, Target("0", not wakeups["gestured"])
    )
    memory = {name: usage.resident_kb * 1024 / 1e6 for name, usage in usages.items()}
    small = Target("at most 12", memory["gestured"] <= 12)
    yield row(f"Resident memory, {kind} (MB)", memory, small)


def main() -> None:
    print(
        f"| Measure | {' | '.join(COLUMNS)} | Target | Met |\n|---|{'--:|' * len(COLUMNS)}---|---|"
    )
    for kind, description in {"screen": TOUCHSCREEN, "pad": CLICKPAD}.items():
        with systemd_ignoring_backlights(), ExitStack() as stack:
            subjects = start_subjects(stack, description)
            for rows in (pointing_rows, profile_rows, drag_rows, resting_rows):
                print(*rows(kind, subjects), sep="\n", flush=True)


if __name__ == "__main__":
    main()
