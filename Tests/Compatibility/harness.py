"""Runs the binary on a copy of the samples, apart from the machine's service, buses and lights."""

import os
import shlex
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
RELEASE = Path(__file__).resolve().parent / "1.0"
BINARY = Path(os.environ.get("GESTURED_BINARY") or CHECKOUT / ".build/release/gestured").resolve()
TIMEOUT = 20
"""Seconds. Only a failure waits this long."""

LIGHTS = {
    "backlight/acpi_video0": {"type": "firmware", "max_brightness": "100", "brightness": "10"},
    "backlight/intel_backlight": {"type": "raw", "max_brightness": "496", "brightness": "10"},
    "leds/tpacpi::kbd_backlight": {"max_brightness": "2", "brightness": "0"},
}


@dataclass
class Sandbox:
    folder: Path

    @property
    def socket(self) -> Path:
        return self.folder / "run/socket"

    @property
    def environment(self) -> dict[str, str]:
        return {
            "PATH": f"{self.folder}/bin:{os.defpath}",
            "HOME": str(self.folder),
            "GESTURED_RUNTIME_DIR": str(self.socket.parent),
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.folder}/no-bus",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.folder}/no-bus",
        }

    def run(self, arguments: str, stdin: str = os.devnull) -> subprocess.CompletedProcess[str]:
        with open(self.folder / stdin) as file:
            return subprocess.run(
                [BINARY, *shlex.split(arguments)],
                cwd=self.folder,
                env=self.environment,
                stdin=file,
                capture_output=True,
                text=True,
                timeout=TIMEOUT,
                check=False,
            )

    @contextmanager
    def start(self, arguments: str) -> Iterator[subprocess.Popen[bytes]]:
        """Runs a command that does not end, with its output in the files `stdout` and `stderr`."""
        with open(self.folder / "stdout", "w") as out, open(self.folder / "stderr", "w") as errors:
            process = subprocess.Popen(
                [BINARY, *shlex.split(arguments)],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
            )
        try:
            yield process
        finally:
            process.kill()
            process.wait()

    def read(self, name: str) -> str:
        path = self.folder / name
        return path.read_text() if path.exists() else ""

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path


@contextmanager
def sandbox() -> Iterator[Sandbox]:
    with tempfile.TemporaryDirectory() as folder:
        box = Sandbox(Path(folder))
        box.socket.parent.mkdir()
        for samples in ("configs", "recordings"):
            shutil.copytree(RELEASE / samples, box.folder / samples)
        for light, files in LIGHTS.items():
            for name, value in files.items():
                box.write(f"sys/class/{light}/{name}", value + "\n")
        yield box


@dataclass
class Case:
    """A table of `commands.toml`, which explains the keys."""

    name: str
    run: str
    stdin: str = os.devnull
    status: int = 0
    printed: str = ""
    stdout: str = ""
    stderr: str = ""
    files: dict[str, str] = field(default_factory=dict)
    without_devices: bool = False

    @property
    def sample(self) -> Path:
        return RELEASE / "printed" / f"{self.name}.{'jsonl' if self.printed == 'json' else 'txt'}"


def cases() -> list[Case]:
    tables = tomllib.loads((RELEASE / "commands.toml").read_text())
    return [Case(name, **table) for name, table in tables.items()]
