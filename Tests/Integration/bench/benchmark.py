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
    Description,
    Usage,
    steadily,
    systemd_ignoring_backlights,
)

from .subjects import DRAG, SHORT_DRAG, Subject, start_subjects

T = TypeVar("T")
Figures = dict[str, float]

POINTING_RUNS = 3
POINTING_ROUNDS = 15
PEER_RATIO = 0.8
DRAG_ROUNDS = 5
REST = 10
DIRTY_LIMIT_MB = 4
COLUMNS = ("gestured", "interception", "relay", "lisgd")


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


def pointing_run(description: Description) -> dict[str, Figures]:
    """Starts the programs anew, and gives each measure's figures."""
    with ExitStack() as stack:
        subjects = start_subjects(stack, description)
        subjects.pop("lisgd", None)
        results = in_turns(subjects, POINTING_ROUNDS, Subject.point)
    latencies = {
        name: [latency * 1e6 for stroke in strokes for latency in stroke.latencies]
        for name, strokes in results.items()
    }
    return {
        "Forwarding latency, {}, median (µs)": each(latencies, median),
        "Forwarding latency, {}, p99 (µs)": each(latencies, lambda x: quantiles(x, n=100)[-1]),
        "CPU while pointing, {} (µs a frame)": each(
            results, lambda strokes: median(stroke.cpu_per_frame for stroke in strokes) * 1e6
        ),
    }


def pointing_rows(kind: str, description: Description) -> Iterator[str]:
    """Each figure, and each ratio, is the median of the runs."""
    runs = [pointing_run(description) for _ in range(POINTING_RUNS)]
    for measure, names in runs[0].items():
        figures = {name: median(run[measure][name] for run in runs) for name in names}
        ratio = median(run[measure]["gestured"] / run[measure]["interception"] for run in runs)
        target = Target(f"at most {PEER_RATIO} × interception: {ratio:.2f}", ratio <= PEER_RATIO)
        yield row(measure.format(kind), figures, target)


def drag_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    dimmers = {name: subject for name, subject in subjects.items() if name in ("gestured", "lisgd")}
    from_low = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(DRAG, 5))
    # Only the first write is timed from here, and a short drag spares the wait for lisgd's backlog.
    from_middle = in_turns(dimmers, DRAG_ROUNDS, lambda subject: subject.drag(SHORT_DRAG, 50))

    cpu = each(from_low, lambda runs: median(run.cpu for run in runs) * 1e3)
    yield row(f"CPU for the drag, {kind} (ms)", cpu)
    levels = each(from_low, lambda runs: median(run.levels for run in runs))
    enough = Target("at least 40", levels["gestured"] >= 40)
    yield row(f"Distinct levels in the drag, {kind}", levels, enough)
    first = each(from_middle, lambda runs: median(run.first_write for run in runs) * 1e3)
    targets = [within(first, 1, "lisgd")] if "lisgd" in first else []
    yield row(f"Third finger to first write, {kind} (ms)", first, *targets)
    last = each(from_low, lambda runs: max(run.last_write for run in runs) * 1e3)
    yield row(f"Lift to end of last write, {kind}, worst (ms)", last, at_most(last, 17))


def resting_rows(kind: str, subjects: dict[str, Subject]) -> Iterator[str]:
    def total(figure: Callable[[Usage], float]) -> Figures:
        return {
            name: sum(figure(Usage(program.pid)) for program in subject.programs)
            for name, subject in subjects.items()
        }

    before = total(lambda usage: usage.wakeups)
    time.sleep(REST)
    wakeups = {name: x - before[name] for name, x in total(lambda usage: usage.wakeups).items()}
    # Outside systemd there is no watchdog to feed.
    none = Target("none but the watchdog", not wakeups["gestured"])
    yield row(f"Wake-ups in {REST} s at rest, {kind}", wakeups, none)
    dirty = total(lambda usage: usage.private_dirty_mb)
    yield row(f"Private dirty memory, {kind} (MB)", dirty, at_most(dirty, DIRTY_LIMIT_MB))
    yield row(f"Resident memory, {kind} (MB)", total(lambda usage: usage.resident_mb))


def main() -> None:
    print(
        f"| Measure | {' | '.join(COLUMNS)} | Target | Met |\n|---|{'--:|' * len(COLUMNS)}---|---|"
    )
    for kind, description in {"screen": TOUCHSCREEN, "pad": CLICKPAD}.items():
        with systemd_ignoring_backlights(), ExitStack() as stack:
            print(*pointing_rows(kind, description), sep="\n", flush=True)
            subjects = start_subjects(stack, description)
            for rows in (drag_rows, resting_rows):
                print(*rows(kind, subjects), sep="\n", flush=True)


if __name__ == "__main__":
    main()
