"""What the kernel says about a process and the devices that it made."""

import re
import subprocess
from pathlib import Path
from typing import Any


def run(*command: str | Path, **options: Any) -> subprocess.CompletedProcess[str]:
    """Runs a command that may fail."""
    return subprocess.run(
        command, check=False, text=True, capture_output=True, timeout=120, **options
    )


def clones() -> int:
    return Path("/proc/bus/input/devices").read_text(errors="replace").count("/input-gestured/")


class Usage:
    def __init__(self, pid: int) -> None:
        self._folder = Path(f"/proc/{pid}")

    @property
    def descriptors(self) -> int:
        return len(list((self._folder / "fd").iterdir()))

    @property
    def resident_kb(self) -> int:
        return int(_status(self._folder, "VmRSS"))

    @property
    def is_stopped(self) -> bool:
        return _status(self._folder, "State") == "T"

    @property
    def wakeups(self) -> int:
        threads = (self._folder / "task").iterdir()
        return sum(int(_status(thread, "voluntary_ctxt_switches")) for thread in threads)

    @property
    def children(self) -> list[str]:
        """Their process ids, zombies included."""
        return run("pgrep", "--parent", self._folder.name).stdout.split()


def _status(folder: Path, field: str) -> str:
    return str(re.findall(rf"^{field}:\s+(\S+)", (folder / "status").read_text(), re.MULTILINE)[0])
