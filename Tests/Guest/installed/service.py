"""The Debian package, and its unit under the guest's systemd."""

import shutil
import time
from pathlib import Path
from typing import Self

from harness import JOB, Daemon, Program, output_of, wait_for

from .process import Usage, run

PACKAGE = JOB / "gestured.deb"
DEFAULT_CONFIG = JOB / "config/gestured.toml"
CONFIG = Path("/etc/gestured/gestured.toml")
SOCKET = Path("/run/gestured/socket")
UNIT = "gestured.service"
DROP_INS = Path(f"/run/systemd/system/{UNIT}.d")


def install() -> str:
    return output_of("dpkg", "--install", PACKAGE)


def purge() -> None:
    run("dpkg", "--purge", "gestured").check_returncode()


class Journal(Daemon):
    """What a unit logs from now on, to be read like the output of a daemon."""

    def __init__(self, match: str = f"_SYSTEMD_UNIT={UNIT}") -> None:
        since = f"--since=@{time.time():.6f}"
        Program.__init__(
            self, "journalctl", "--follow", "--lines=all", "--output=cat", since, match
        )


class Service:
    """Installed and stopped, with the default config, and put back that way by `close`."""

    def __init__(self) -> None:
        if not Path("/usr/bin/gestured").exists():
            install()
            self.stop()
        self.journal = Journal()

    def __getitem__(self, name: str) -> str:
        """A property of the unit, such as `NRestarts`."""
        return output_of("systemctl", "show", "--value", "--property", name, UNIT).strip()

    @property
    def pid(self) -> int:
        return int(self["MainPID"])

    @property
    def usage(self) -> Usage:
        return Usage(self.pid)

    def start(self) -> None:
        output_of("systemctl", "start", UNIT)

    def stop(self) -> None:
        output_of("systemctl", "stop", UNIT)
        run("systemctl", "reset-failed", UNIT)

    def wait_until(self, state: str) -> None:
        wait_for(lambda: self["ActiveState"] == state, f"the service to be {state}")

    def configure(self, text: str) -> None:
        """Saves a config and waits until the running service has it."""
        self.journal.take()
        CONFIG.write_text(text)
        self.journal.expect("config reloaded")

    def override(self, *lines: str) -> None:
        DROP_INS.mkdir(exist_ok=True)
        (DROP_INS / "test.conf").write_text("\n".join(["[Service]", *lines, ""]))
        output_of("systemctl", "daemon-reload")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.journal.close()
        shutil.rmtree(CONFIG.parent, ignore_errors=True)
        CONFIG.parent.mkdir()
        shutil.copy(DEFAULT_CONFIG, CONFIG)
        if DROP_INS.exists():
            shutil.rmtree(DROP_INS)
            output_of("systemctl", "daemon-reload")
