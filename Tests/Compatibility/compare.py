"""What a later release may change in its output. Each function yields the breaks that it finds."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

Event = dict[str, Any]

# Room for tuning when a gesture begins. The samples' settings move each value by more than this.
MILLIMETRES = 6
SECONDS = 0.15
SHARE_OF_RANGE = 0.12
SHARE_OF_REPEATS = 0.3

# The fields that say which thing happened. The others say when, and how much.
IDENTITY = {
    "gesture": ("name", "device", "phase"),
    "command": ("name", "device"),
    "action": ("name", "action", "keys"),
    "level": ("light", "name", "max"),
    "summary": ("claimed", "brightness_start"),
}

# The recognizers that the daemon makes for itself, which `describe` lists but no config names.
INTERNAL_RECOGNIZER = re.compile(r"\(late\)|^desktop\b|takes over desktop")
# One of those with the relations that are indented under it.
INTERNAL_BLOCK = re.compile(r"^( +)(\S+ \(late\)|desktop \(.*\)):.*\n(\1 .*\n)*", re.MULTILINE)


def events(text: str) -> list[Event]:
    return [json.loads(line) for line in text.splitlines()]


def text_breaks(released: str, present: str) -> Iterator[str]:
    """Each released line must still start a line, in the same order."""
    lines = [line.strip() for line in present.splitlines()]
    for line in map(str.strip, INTERNAL_BLOCK.sub("", released).splitlines()):
        if INTERNAL_RECOGNIZER.search(line):
            continue
        start = re.compile(re.escape(line) + r"(?![\w-])")
        index = next((index for index, later in enumerate(lines) if start.match(later)), None)
        if index is None:
            yield f"this line is gone: {line}"
        else:
            del lines[: index + 1]


def json_breaks(released: list[Event], present: list[Event]) -> Iterator[str]:
    """The fields must keep their types, and the same things must happen."""
    if breaks := sorted(set(field_breaks(released, present))):
        yield from breaks
        return
    if released[-1]["event"] != present[-1]["event"]:
        yield f"the last event is no longer {released[-1]['event']}"
    for topic, problem in statuses(released) - statuses(present):
        yield f"no status of {topic} has problem = {problem}"
    for level in (event for event in present if event["event"] == "level"):
        if abs(level["percent"] - 100 * level["value"] / level["max"]) > 1:
            yield f"percent is not value over max in {level}"

    before, after = outcome(released), outcome(present)
    for key in sorted(before.keys() | after.keys(), key=str):
        old, new = before[key], after[key]
        repeats = key[0] in ("action", "command") and len(old) > 1
        if abs(len(new) - len(old)) > (SHARE_OF_REPEATS * len(old) if repeats else 0):
            yield f"{key} happened {len(old)} times, and now {len(new)}"
        elif not repeats:
            for was, now in zip(old, new, strict=True):
                if not is_close(was, now):
                    yield f"{was} became {now}"


def field_breaks(released: list[Event], present: list[Event]) -> Iterator[str]:
    for kind, sample in {event["event"]: event for event in released}.items():
        later = [event for event in present if event.get("event") == kind]
        # A miss that was told of a gesture which then began was wrong, and may go.
        if not later and not (kind == "miss" and is_each_miss_won(released)):
            yield f"there is no {kind} event"
        for event in later:
            for name, value in sample.items():
                if name not in event:
                    yield f"{kind} has lost {name}"
                elif type(event[name]) is not type(value):
                    yield f"{kind}.{name} is no longer {type(value).__name__}"
            # Released clients drop a whole event if it holds a list or an object.
            if any(isinstance(value, list | dict) for value in event.values()):
                yield f"{kind} is no longer flat"


def is_each_miss_won(events: list[Event]) -> bool:
    return all(
        (after["event"], after.get("name")) == ("gesture", event["name"])
        for event, after in pairwise(events)
        if event["event"] == "miss"
    )


def statuses(events: list[Event]) -> set[tuple[str, bool]]:
    return {(event["topic"], event["problem"]) for event in events if event["event"] == "status"}


def outcome(events: list[Event]) -> defaultdict[tuple[Any, ...], list[Event]]:
    """The events by identity, without the steps on the way."""
    groups = defaultdict(list)
    for event in events:
        kind = event["event"]
        is_step = kind == "gesture" and event["phase"] == "changed"
        is_step |= kind == "level" and not event["final"]
        if kind in IDENTITY and not is_step:
            groups[kind, *(event[name] for name in IDENTITY[kind])].append(event)
    return groups


def is_close(was: Event, now: Event) -> bool:
    margins = {
        "amount": MILLIMETRES,
        "time": SECONDS,
        "value": SHARE_OF_RANGE * was.get("max", 0),
        # The virtual backlight has the most levels of the samples' lights.
        "brightness_end": SHARE_OF_RANGE * 1000,
    }
    return all(
        abs(now[name] - was[name]) <= margin
        for name, margin in margins.items()
        if was.get(name) is not None
    )
