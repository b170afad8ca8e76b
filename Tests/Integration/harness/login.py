"""A user who is logged in on a virtual terminal, through PAM and logind."""

import pwd
import subprocess
from pathlib import Path
from typing import Any, Self

from .process import run, wait_for
from .program import Program

LOGIND = "org.freedesktop.login1"


class Login:
    """The session runs `shell`. `kind` is logind's session class: `user` or `greeter`.

    `desktop` is the name that logind is told. With the default, the service believes `set_locked`.
    """

    def __init__(
        self,
        name: str,
        terminal: int,
        kind: str = "user",
        shell: str = "sleep infinity",
        desktop: str = "gnome",
        session_type: str = "tty",
    ) -> None:
        run("useradd", "--create-home", name, check=False)  # It may exist.
        account = pwd.getpwnam(name)
        self.uid, self.gid, self.home = account.pw_uid, account.pw_gid, Path(account.pw_dir)
        self.runtime = Path(f"/run/user/{self.uid}")
        run("systemctl", "stop", f"getty@tty{terminal}.service")
        properties = [
            "PAMName=login",
            f"TTYPath=/dev/tty{terminal}",
            "StandardInput=tty",
            "StandardOutput=journal",
        ]
        run(
            *("systemd-run", "--quiet", "--collect", f"--uid={name}"),
            *(f"--property={setting}" for setting in properties),
            *(f"--setenv=XDG_SESSION_CLASS={kind}", f"--setenv=XDG_SESSION_DESKTOP={desktop}"),
            f"--setenv=XDG_SESSION_TYPE={session_type}",
            *("sh", "-c", f"exec {shell}"),
        )
        self.session = wait_for(lambda: _session_on(terminal), f"{name} to log in", 60)
        # The scope starts once the user's service manager is ready. The bus's socket comes sooner.
        is_active = ("systemctl", "is-active", f"session-{self.session}.scope")
        wait_for(lambda: run(*is_active, check=False).returncode == 0, "the session to start", 60)
        self.environment = {
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
            "HOME": str(self.home),
            "PATH": "/usr/local/bin:/usr/bin",
            "XDG_RUNTIME_DIR": str(self.runtime),
        }
        # Or a test that saves a file there would make the folder root's.
        self.run("mkdir", "--parents", ".config")

    @property
    def identity(self) -> dict[str, Any]:
        """Options for `subprocess` that run a command as this user."""
        ids = {"user": self.uid, "group": self.gid, "extra_groups": []}
        return {**ids, "cwd": self.home, "env": self.environment}

    @property
    def agent_pid(self) -> int:
        """The process of this user's agent, or 0 while there is none."""
        show = ("systemctl", "--user", "show", "--value", "--property=MainPID", "gestured-agent")
        return int(self.run(*show).stdout)

    def start(self, *command: str | Path, **options: Any) -> Program:
        return Program(*command, **self.identity | options)

    def run(self, *command: str | Path, check: bool = True) -> subprocess.CompletedProcess[str]:
        return run(*command, check=check, **self.identity)

    def activate(self) -> None:
        """Switches the seat to this session."""
        run("loginctl", "activate", self.session)
        seat = Path("/run/systemd/seats/seat0")
        wait_for(lambda: f"ACTIVE={self.session}\n" in seat.read_text(), "the user switch")

    def set_locked(self, locked: bool) -> None:
        """Tells logind what a screen locker would."""
        path = f"/org/freedesktop/login1/session/{self.session}"
        hint = ("SetLockedHint", "b", str(int(locked)))
        run("busctl", "call", LOGIND, path, f"{LOGIND}.Session", *hint)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        run("loginctl", "terminate-user", str(self.uid))
        wait_for(lambda: not self.runtime.exists(), "the logout", 60)


def _session_on(terminal: int) -> str | None:
    for line in run("loginctl", "list-sessions", "--no-legend").stdout.splitlines():
        if f"tty{terminal}" in line.split():
            return line.split()[0]
    return None
