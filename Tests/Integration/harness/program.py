"""Programs that run beside a test."""

import os
import re
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from .player import share_cpu
from .process import TIMEOUT, wait_for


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
        share_cpu(self.pid)

    @property
    def log(self) -> str:
        return self._log.read_text(errors="replace")

    @property
    def open_files(self) -> list[str]:
        files = []
        for descriptor in Path(f"/proc/{self.pid}/fd").iterdir():
            with suppress(FileNotFoundError):  # It was closed under the listing.
                files.append(os.readlink(descriptor))
        return files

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
            self.process.wait(TIMEOUT)
        finally:
            self.process.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
