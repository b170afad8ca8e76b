"""Programs that run beside a test, and the daemon among them."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

from .device import Device
from .player import CPU

T = TypeVar("T")

JOB = Path(__file__).resolve().parents[2]
GESTURED = JOB / "gestured"
PATIENCE = 30


def wait_for(condition: Callable[[], T | None], what: str, seconds: float = PATIENCE) -> T:
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return value


def output_of(*command: str | Path) -> str:
    """Runs a command that must succeed."""
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE).stdout


class Program:
    """Runs until `close`. Output goes to a file: a reader thread would disturb the player."""

    def __init__(self, *command: str | Path, **options: Any) -> None:
        self.folder = Path(tempfile.mkdtemp(dir="/run"))
        self._log = self.folder / "log"
        self._cursor = 0
        with self._log.open("w") as log:
            streams: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            self.process = subprocess.Popen(command, **streams | options)
        self.pid = self.process.pid
        os.sched_setaffinity(self.pid, CPU)

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    def take(self) -> str:
        """The whole lines printed since the last call. `expect` no longer sees them."""
        with self._log.open("rb") as log:
            log.seek(self._cursor)
            fresh = log.read()
        fresh = fresh[: fresh.rfind(b"\n") + 1]
        self._cursor += len(fresh)
        return fresh.decode(errors="replace")

    def expect(self, pattern: str) -> re.Match[str]:
        """Waits for a regular expression in what was printed since the last `take`."""

        def search() -> re.Match[str] | None:
            status = self.process.poll()
            with self._log.open(errors="replace") as log:
                log.seek(self._cursor)
                match = re.search(pattern, log.read())
            if not match and status is not None:
                raise ChildProcessError(f"exited with {status} before {pattern!r}:\n{self.log}")
            return match

        try:
            return wait_for(search, repr(pattern))
        except TimeoutError as error:
            raise TimeoutError(f"{error} in:\n{self.log[-4000:]}") from None

    def close(self) -> None:
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Daemon(Program):
    """`gestured` with the given arguments, and with `config` as the text of its file."""

    def __init__(self, *arguments: str | Path, config: str = "", **options: Any) -> None:
        self.config = Path(tempfile.mkdtemp(dir="/run")) / "config.toml"
        self.config.write_text(config)
        super().__init__(GESTURED, *arguments, "--config", self.config, **options)
        os.setpriority(os.PRIO_PROCESS, self.pid, -10)  # As the service runs.

    def expect_device(self, device: Device, state: str = "grabbed") -> str:
        """Waits for the line that says what became of the device, and returns it."""
        label = re.escape(f"{device.name} ({device.event}): ")
        return self.expect(f".*{label}.*(?:{state}).*\n")[0]

    def close(self) -> None:
        super().close()
        print(self.log[-4000:], file=sys.stderr)  # pytest shows it when a test fails.
