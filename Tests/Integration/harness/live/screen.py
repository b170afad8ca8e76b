"""The guest's screen, as QEMU shows it."""

from pathlib import Path

from ..process import wait_for

OUT = Path("/share/out")
CAMERA = Path("/dev/ttyS2")
WIDTH, HEIGHT = 800, 600
ROW = 3 * WIDTH
# Every so many pixels stand for all. A prime, so that they form no columns.
SAMPLING = 37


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

    def _row(self, y: int) -> bytes:
        return self.pixels[y * ROW : (y + 1) * ROW]
