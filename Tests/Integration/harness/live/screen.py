"""The guest's screen, as QEMU shows it."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

from ..process import wait_for

OUT = Path("/share/out")
CAMERA = Path("/dev/ttyS2")
WIDTH, HEIGHT = 800, 600
ROW = 3 * WIDTH
# Every so many pixels stand for all. A prime, so that they form no columns.
SAMPLING = 37
# `patches_over` looks at one pixel in each square of this side.
GRID = 10
# Pixels. The smallest indicator has 9,000, of which a title bar may take half. A pointer has 500.
SMALLEST_PATCH = 2000
# Seconds after which every desktop has hidden its indicator.
INDICATOR_LIFETIME = 5


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


class Screenshot:
    """Asked for on construction, which takes no time. It stays in `OUT` as NAME.png."""

    def __init__(self, name: str) -> None:
        self._file = OUT / f"{name}.ppm"
        self._file.unlink(missing_ok=True)
        self._pixels = b""
        CAMERA.write_text(f"{name}\n")

    @property
    def pixels(self) -> bytes:
        if not self._pixels:
            file, size = self._file, ROW * HEIGHT
            wait_for(lambda: file.exists() and file.stat().st_size > size, "QEMU", pause=0.1)
            self._pixels = file.read_bytes()[-size:]
            file.unlink()
        return self._pixels

    def share_of(self, colour: bytes) -> float:
        pixels = self.pixels
        matches = sum(pixels.startswith(colour, x) for x in range(0, len(pixels), 3 * SAMPLING))
        return matches * SAMPLING / (WIDTH * HEIGHT)

    def pixels_unlike(self, other: "Screenshot") -> int:
        rows = ((self._row(y), other._row(y)) for y in range(HEIGHT))
        return sum(
            a[x : x + 3] != b[x : x + 3] for a, b in rows if a != b for x in range(0, ROW, 3)
        )

    def patches_over(self, earlier: "Screenshot", colour: bytes) -> list[Box]:
        """The separate things that now cover what had this colour in the earlier screenshot."""
        covered = {
            (x, y)
            for x, y in product(range(0, WIDTH, GRID), range(0, HEIGHT, GRID))
            if earlier._pixel(x, y) == colour != self._pixel(x, y)
        }
        boxes = []
        while covered:
            patch = [covered.pop()]
            for x, y in patch:  # The list grows until it has all the neighbours.
                around = covered & {*product((x - GRID, x, x + GRID), (y - GRID, y, y + GRID))}
                covered -= around
                patch += around
            if len(patch) * GRID**2 >= SMALLEST_PATCH:
                columns, rows = zip(*patch, strict=True)
                boxes.append(Box(min(columns), min(rows), max(columns), max(rows)))
        return boxes

    def _pixel(self, x: int, y: int) -> bytes:
        start = y * ROW + 3 * x
        return self.pixels[start : start + 3]

    def _row(self, y: int) -> bytes:
        return self.pixels[y * ROW : (y + 1) * ROW]
