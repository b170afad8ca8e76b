"""The Debian package, and its unit under the guest's systemd."""

import shutil
import time
from pathlib import Path
from typing import Self

from .daemon import JOB, DaemonLog
from .player import share_cpu
from .process import run, wait_for
from .usage import Usage

PACKAGE = JOB / "gestured.deb"
DEFAULT_CONFIG = JOB / "config/gestured.toml"
CONFIG = Path("/etc/gestured/gestured.toml")
SOCKET = Path("/run/gestured/socket")
UNIT = "gestured.service"
DROP_INS = Path(f"/run/systemd/system/{UNIT}.d")


def install() -> str:
    return run("dpkg", "--install", PACKAGE).stdout


def purge() -> None:
    run("dpkg", "--purge", "gestured")


class Journal(DaemonLog):
    """What a unit logs from now on."""

    def __init__(self, match: str = f"_SYSTEMD_UNIT={UNIT}") -> None:
        since = f"--since=@{time.time():.6f}"
        super().__init__("journalctl", "--follow", "--lines=all", "--output=cat", since, match)


class Service:
    """Installed and stopped, with the default config, and put back that way by `close`."""

    def __init__(self) -> None:
        if not Path("/usr/bin/gestured").exists():
            install()
            self.stop()
        self.journal = Journal()

    def __getitem__(self, name: str) -> str:
        """A property of the unit, such as `NRestarts`."""
        return run("systemctl", "show", "--value", "--property", name, UNIT).stdout.strip()

    @property
    def pid(self) -> int:
        return int(self["MainPID"])

    @property
    def usage(self) -> Usage:
        return Usage(self.pid)

    @property
    def is_as_installed(self) -> bool:
        """Apart from the text of its config."""
        return CONFIG.is_file() and not CONFIG.is_symlink() and not DROP_INS.exists()

    def start(self, beside_the_player: bool = True) -> None:
        run("systemctl", "start", UNIT)
        if beside_the_player:
            share_cpu(self.pid)

    def stop(self) -> None:
        run("systemctl", "stop", UNIT)
        run("systemctl", "reset-failed", UNIT, check=False)

    def wait_until(self, state: str) -> None:
        wait_for(lambda: self["ActiveState"] == state, f"the service to be {state}")

    def configure(self, text: str) -> None:
        """Saves a config and waits until the running service has it."""
        self.journal.take()
        CONFIG.write_text(text)
        self.journal.expect("config reloaded")

    def restore_config(self) -> None:
        if CONFIG.read_text() != DEFAULT_CONFIG.read_text():
            # A save that changes no setting is not logged, so go by way of one that does.
            self.configure("[gesture.brightness]\ntravel = 61\n")
            self.configure(DEFAULT_CONFIG.read_text())

    def override(self, *lines: str) -> None:
        DROP_INS.mkdir(exist_ok=True)
        (DROP_INS / "test.conf").write_text("\n".join(["[Service]", *lines, ""]))
        run("systemctl", "daemon-reload")

    def close(self) -> None:
        self.stop()
        self.journal.close()
        shutil.rmtree(CONFIG.parent, ignore_errors=True)
        CONFIG.parent.mkdir()
        shutil.copy(DEFAULT_CONFIG, CONFIG)
        if DROP_INS.exists():
            shutil.rmtree(DROP_INS)
            run("systemctl", "daemon-reload")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
