"""Scores the recordings that are labelled as a tap, hold, pinch, rotation or swipe, with all of those bound."""

import csv
import re
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from .score import replay

# Name, type, fingers and further keys. All of them are bound at once. The recorded swipes of three
# fingers are as short as 4.3 mm, on pads whose size is guessed.
BINDINGS = [
    ("pinch", "pinch", 2, ""),
    ("rotate", "rotate", 2, ""),
    ("swipe-left-2", "swipe", 2, 'direction = "left"'),
    ("tap-3", "tap", 3, ""),
    ("hold-3", "long-press", 3, ""),
    ("swipe-right-2", "swipe", 2, 'direction = "right"'),
    ("swipe-left-3", "swipe", 3, 'direction = "left"\ndistance = 4'),
    ("swipe-right-3", "swipe", 3, 'direction = "right"\ndistance = 4'),
    ("tap-1", "tap", 1, ""),
    ("double-tap-1", "tap", 1, "taps = 2"),
    ("tap-2", "tap", 2, ""),
    ("hold-1", "long-press", 1, ""),
]
# The gesture that each of the publishers' labels means.
LABELS = {
    r"pinch_.*_2": "pinch",
    r"rotate_.*_2": "rotate",
    r"swipe_left_2": "swipe-left-2",
    r"swipe_right_2": "swipe-right-2",
    r"three-finger-swipe-left": "swipe-left-3",
    r"three-finger-swipe-right": "swipe-right-3",
    r"hold_1": "hold-1",
    r"hold_3": "hold-3",
    r"tap|single-tap|tap-click": "tap-1",
    r"double-tap": "double-tap-1",
    r"2-finger-tap|two_finger_tap|right_click-basic_right_click\.tap": "tap-2",
    r"3-finger-tap|three.finger.tap|tap_3": "tap-3",
}
# The sets of bindings to score: the first five together, and then all.
SETS = (5, len(BINDINGS))


def config(count: int) -> str:
    table = '[gesture.{}]\ntype = "{}"\nfingers = {}\n{}\naction = "command"\n'
    return "".join(table.format(*binding) for binding in BINDINGS[:count])


def main(program: str, folder: Path) -> int:
    with open(folder / "cases.tsv", newline="") as index:
        cases = [row for row in csv.DictReader(index, delimiter="\t") if not row["derived"]]
    results: dict[str, dict[int, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for count in SETS:
        bound = [binding[0] for binding in BINDINGS[:count]]
        with tempfile.NamedTemporaryFile("w") as file:
            print(config(count), file=file, flush=True)
            for case in cases:
                name = next(
                    (name for label, name in LABELS.items() if re.fullmatch(label, case["label"])),
                    None,
                )
                if name is None:
                    continue
                lines = replay(program, folder / case["file"], "--config", file.name) or []
                ended = {
                    line["name"]
                    for line in lines
                    if line["event"] == "gesture" and line["phase"] == "ended"
                }
                results[name][count].append(ended == {name} & set(bound))
                if not results[name][count][-1]:
                    print(f"{count} bound: {case['file']} ended {sorted(ended)}")
    print("| Labelled as | Right with five bound | Right with all bound |\n|---|---|---|")
    for name, scores in sorted(results.items()):
        print(
            f"| {name} | "
            + " | ".join(f"{sum(scores[count])} of {len(scores[count])}" for count in SETS)
            + " |"
        )
    # The other labels are reported only: some of those recordings really hold a rest or a third finger.
    return 0 if all(all(results[binding[0]][SETS[0]]) for binding in BINDINGS[: SETS[0]]) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
