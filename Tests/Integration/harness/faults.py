"""Faults that last for a `with` block."""

import ctypes
import os
import select
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import evdev

from .device import Device
from .light import Light
from .process import run
from .program import Program

FAN_CLOEXEC = 1
FAN_CLASS_CONTENT = 4
FAN_MARK_ADD = 1
FAN_ACCESS_PERM = 0x20000


@contextmanager
def without_backlight() -> Iterator[None]:
    run("modprobe", "--remove", "video")
    try:
        yield
    finally:
        run("modprobe", "video")


@contextmanager
def panel_blanked() -> Iterator[None]:
    power = Light().folder / "bl_power"
    power.write_text("4")
    try:
        yield
    finally:
        power.write_text("0")


@contextmanager
def without_uinput() -> Iterator[None]:
    """No uevent tells of its return."""
    hidden = Path("/dev/uinput").rename("/dev/uinput.hidden")
    try:
        yield
    finally:
        hidden.rename("/dev/uinput")


@contextmanager
def held_by_a_rival(device: Device) -> Iterator[evdev.InputDevice]:
    with closing(evdev.InputDevice(device.node)) as rival:
        rival.grab()
        yield rival


@contextmanager
def failing(program: Program, calls: str, path: str, error: str) -> Iterator[Program]:
    """Fails one program's system calls on one file. The tracer prints `INJECTED` for each."""
    options = (f"--trace-path={path}", f"--trace={calls}", f"--inject={calls}:error={error}")
    with Program("strace", "--follow-forks", f"--attach={program.pid}", *options) as tracer:
        tracer.expect("attached")
        yield tracer


@contextmanager
def slowed(pid: int, calls: str, path: str, seconds: float) -> Iterator[None]:
    """Makes one process's system calls on one file take longer, as on a slow machine."""
    delay = f"--inject={calls}:delay_exit={round(seconds * 1e6)}"
    options = (f"--trace-path={path}", f"--trace={calls}", delay)
    with Program("strace", f"--attach={pid}", *options) as tracer:
        tracer.expect("attached")
        yield


@contextmanager
def on_machine(modalias: str) -> Iterator[None]:
    """Gives the guest another machine's DMI description."""
    target = "/sys/class/dmi/id/modalias"
    with tempfile.NamedTemporaryFile("w", dir="/run") as file:
        print(modalias, file=file, flush=True)
        run("mount", "--bind", file.name, target)
        try:
            yield
        finally:
            run("umount", target)


@contextmanager
def reads_blocked(path: Path) -> Iterator[Callable[[], bool]]:
    """Blocks reads as a slow driver does, even with O_NONBLOCK. Yields whether one is waiting."""
    libc = ctypes.CDLL(None, use_errno=True)
    # The kernel waits for this group to permit each read, and permits all when it is closed.
    group = libc.fanotify_init(FAN_CLOEXEC | FAN_CLASS_CONTENT, os.O_RDONLY)
    mask = ctypes.c_uint64(FAN_ACCESS_PERM)
    if group < 0 or libc.fanotify_mark(group, FAN_MARK_ADD, mask, -1, bytes(path)) < 0:
        raise OSError(ctypes.get_errno(), f"cannot block reads of {path}")
    try:
        yield lambda: bool(select.select([group], [], [], 0)[0])
    finally:
        os.close(group)
