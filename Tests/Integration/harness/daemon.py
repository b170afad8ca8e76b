"""The daemon as it runs in a terminal, and its log."""

import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from .device import Device
from .program import Program

JOB = Path(__file__).resolve().parents[2]
GESTURED = JOB / "gestured"

FORWARDING = "every touch goes to the desktop for now"
LISTENING = "the desktop sees them too"


class DaemonLog(Program):
    """A program that prints what the daemon logs."""

    def expect_device(self, device: Device, state: str = "ready") -> str:
        """Waits for the line that says what became of the device, and returns it."""
        label = re.escape(f"{device.name} ({device.event}): ")
        return self.expect(f".*{label}.*(?:{state}).*\n")[0]

    @property
    def warnings(self) -> list[str]:
        return [line for line in self.log.splitlines() if line.startswith("warning: ")]

    def close(self) -> None:
        super().close()
        print(self.log[-4000:], file=sys.stderr)  # pytest shows it when a test fails.


class Daemon(DaemonLog):
    """`gestured` with the given arguments, and with `config` as the text of its file."""

    def __init__(self, *arguments: str | Path, config: str = "", **options: Any) -> None:
        self.config = Path(tempfile.mkdtemp(dir="/run")) / "config.toml"
        self.config.write_text(config)
        super().__init__(GESTURED, *arguments, "--config", self.config, **options)
        os.setpriority(os.PRIO_PROCESS, self.pid, -10)  # As the service runs.

    def configure(self, text: str) -> None:
        """Saves a config and waits until the daemon has it."""
        self.take()
        self.config.write_text(text)
        self.expect("config reloaded")
