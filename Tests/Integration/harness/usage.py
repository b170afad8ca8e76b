"""What the kernel says about a process."""

import re
import time
from pathlib import Path

from .process import run, wait_for


class Usage:
    def __init__(self, pid: int) -> None:
        self._folder = Path(f"/proc/{pid}")

    @property
    def descriptors(self) -> int:
        return len(list((self._folder / "fd").iterdir()))

    @property
    def cpu_seconds(self) -> float:
        """Of all its threads."""
        threads = self._folder.glob("task/*/schedstat")
        return sum(int(file.read_text().split()[0]) for file in threads) / 1e9

    @property
    def resident_mb(self) -> float:
        return self._memory_mb("Rss")

    @property
    def private_dirty_mb(self) -> float:
        return self._memory_mb("Private_Dirty")

    @property
    def is_stopped(self) -> bool:
        return _field(self._folder / "status", "State") == "T"

    @property
    def is_polling(self) -> bool:
        """Whether its main thread is asleep in its event loop, and so has read all its input."""
        return "poll" in (self._folder / "wchan").read_text()

    @property
    def wakeups(self) -> int:
        threads = self._folder.glob("task/*/status")
        return sum(int(_field(status, "voluntary_ctxt_switches")) for status in threads)

    @property
    def children(self) -> list[str]:
        """Their process ids, zombies included."""
        return run("pgrep", "--parent", self._folder.name, check=False).stdout.split()

    def wait_until_polling(self) -> None:
        wait_for(lambda: self.is_polling, "the event loop to sleep", pause=0.001)

    def wait_until_asleep_for(self, seconds: float) -> None:
        """Fails for a process that keeps waking more often than that."""
        wakeups, since = self.wakeups, time.monotonic()

        def has_slept() -> bool:
            nonlocal wakeups, since
            if (latest := self.wakeups) != wakeups:
                wakeups, since = latest, time.monotonic()
            return time.monotonic() - since >= seconds

        wait_for(has_slept, f"{seconds} s with no wake-up", pause=0.1)

    def _memory_mb(self, name: str) -> float:
        return int(_field(self._folder / "smaps_rollup", name)) * 1024 / 1e6


def _field(file: Path, name: str) -> str:
    return str(re.findall(rf"^{name}:\s+(\S+)", file.read_text(), re.MULTILINE)[0])
