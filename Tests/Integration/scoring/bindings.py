"""Binds one gesture at a time, and counts its claims on the recordings that are something else."""

import csv
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .score import replay

CONFIG = Path(__file__).parents[3] / "config/gestured.toml"
# For each name, the publishers' labels of the recordings that really are that gesture.
OWN = {
    "edge slider": r"edge-scroll-vertical|right-edge-scroll",
    "four-finger volume": r"4-finger-drag.*",
    "2-finger pinch": r"pinch_.*",
    "2-finger rotate": r"rotate_.*",
    "3-finger swipe": r"three-finger-swipe.*",
    "4-finger swipe": r"4-finger-drag.*",
}


def recipes() -> Iterator[tuple[str, str]]:
    for recipe in CONFIG.read_text().split("## Recipe: ")[1:]:
        name, *lines = recipe.splitlines()
        yield name, "\n".join(line[2:] for line in lines if line.startswith("# "))


def others() -> Iterator[tuple[str, str]]:
    """A swipe is scored at its shortest distance, where it fires as soon as it takes the touch."""
    kinds = [(2, "pinch"), (2, "rotate")]
    kinds += [(fingers, kind) for kind in ("swipe", "tap", "pinch") for fingers in (3, 4)]
    for fingers, kind in kinds:
        ways = ["up", "down", "left", "right"] if kind == "swipe" else [""]
        tables = [
            f'[gesture.{kind}{way}]\ntype = "{kind}"\nfingers = {fingers}\naction = "command"\n'
            + (way and f'direction = "{way}"\ndistance = 4\n')
            for way in ways
        ]
        yield f"{fingers}-finger {kind}", "gesture.brightness.enabled = false\n" + "".join(tables)


def false_claims(program: str, config: str, cases: list[Path]) -> list[Path]:
    with tempfile.NamedTemporaryFile("w") as file, ThreadPoolExecutor() as pool:
        print(config, file=file, flush=True)
        replays = pool.map(lambda case: replay(program, case, "--config", file.name), cases)
        return [
            c for c, lines in zip(cases, replays, strict=True) if not lines or lines[-1]["claimed"]
        ]


def main(program: str, folder: Path) -> int:
    with open(folder / "cases.tsv", newline="") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["expect"] == "none"]
    print("| Bound | False claims |\n|---|---|")
    total = 0
    for name, config in [*recipes(), *others()]:
        own = re.compile(OWN.get(name, "(?!)"))
        cases = [folder / row["file"] for row in rows if not own.fullmatch(row["label"])]
        claimed = false_claims(program, config, cases)
        total += len(claimed)
        print(f"| {name} | {len(claimed)} of {len(cases)} |", *(case.name for case in claimed))
    return 1 if total else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))
