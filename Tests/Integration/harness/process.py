"""Running a command to its end, and waiting for a condition."""

import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

TIMEOUT = 30


def run(
    *command: str | Path, check: bool = True, **options: Any
) -> subprocess.CompletedProcess[str]:
    """The command must succeed, unless `check` is false."""
    result = subprocess.run(
        command, check=False, text=True, capture_output=True, timeout=120, **options
    )
    if check and result.returncode:
        output = result.stdout + result.stderr
        raise ChildProcessError(f"{command} exited with {result.returncode}:\n{output}")
    return result


def wait_for(
    condition: Callable[[], T | None], what: str, seconds: float = TIMEOUT, pause: float = 0.02
) -> T:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(pause)
    return value
