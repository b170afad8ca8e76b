"""Whatever happens to the daemon or its devices, the pad works afterwards."""

import os
import signal
import time
from pathlib import Path

import pytest

from harness import CLICKPAD, Daemon, Device, Finger, Script, output_of, wait_for
from installed import (
    POINT,
    SOCKET,
    Journal,
    Usage,
    assert_dims,
    assert_points,
    clones,
    halves,
    held_by_a_rival,
    level_after,
    perform,
    run,
    without_backlight,
)

CLICK = Script(Finger(60, 40).rest(0.4), clicks=[(0.05, 0.35)])


def lines_about(device, text):
    return [line for line in text.splitlines() if f"({device.event})" in line]


def suspend_devices():
    """Goes through logind and freezes user space, but the kernel turns back after 5 s."""
    successes = Path("/sys/power/suspend_stats/success")
    before = successes.read_text()
    Path("/sys/power/pm_test").write_text("devices")
    # The driver behind the host's share does not survive a suspend.
    output_of("umount", "/share")
    output_of("modprobe", "--remove", "9pnet_virtio")
    try:
        with Journal("UNIT=suspend.target") as journal:
            output_of("systemctl", "suspend")
            journal.expect("Stopped target")
    finally:
        output_of("modprobe", "9pnet_virtio")
        output_of("mount", "-t", "9p", "-o", "trans=virtio,msize=512000", "share", "/share")
    assert successes.read_text() != before


def test_a_stopped_daemon_frees_the_pad_within_5_s_and_comes_back(service, pad, desktop):
    pid, clone = service.pid, Path(f"/sys/class/input/{Path(pad.clone).name}").resolve()
    stopped = time.monotonic()
    os.kill(pid, signal.SIGSTOP)
    wait_for(lambda: not clone.exists(), "the watchdog")
    freed = time.monotonic() - stopped
    service.journal.expect_device(pad)
    back = time.monotonic() - stopped
    print(f"The pad was free after {freed:.1f} s, and the gesture back after {back:.1f} s.")
    assert freed < 5 and back < 30
    assert service["NRestarts"] == "1"
    assert_dims(pad)
    assert_points(pad, desktop)


def test_repeated_crashes_end_with_a_working_pad(service, pad, desktop):
    # Emulation starts the daemon too slowly to reach the limit inside the unit's own interval.
    service.override("[Unit]", "StartLimitIntervalSec=600")

    def crash():
        run("systemctl", "kill", "--kill-whom=main", "--signal=KILL", "gestured")
        return service["ActiveState"] == "failed"

    wait_for(crash, "the start limit", 120)
    assert int(service["NRestarts"]) >= int(service["StartLimitBurst"]) - 1
    assert clones() == 0
    assert_points(pad, desktop)


def test_50_replugs_leak_nothing(service, pad):
    assert_dims(pad)
    pid, descriptors = service.pid, service.usage.descriptors
    for number in range(50):
        with Device(CLICKPAD) as visitor:
            # The others go while the daemon is still setting them up.
            if number % 2:
                service.journal.expect_device(visitor)
                service.journal.take()
            if number % 4 == 1:
                perform(visitor, halves(visitor)[0], tail=0)
        if number % 2:
            service.journal.expect_device(visitor, "removed")
            assert len(lines_about(visitor, service.journal.take())) == 1

    wait_for(lambda: Usage(pid).descriptors == descriptors, f"{descriptors} descriptors")
    assert (service.pid, clones()) == (pid, 1)
    assert_dims(pad)
    with Device(CLICKPAD) as visitor:
        service.journal.expect_device(visitor)
        assert_dims(visitor)


def test_a_suspend_in_mid_gesture_leaks_nothing(service, pad, desktop):
    assert_dims(pad)
    pid, descriptors = service.pid, service.usage.descriptors
    start, rest = halves(pad)
    perform(pad, start, tail=0)
    suspend_devices()
    perform(pad, rest[-1:])

    assert (service.pid, clones()) == (pid, 1)
    wait_for(lambda: Usage(pid).descriptors == descriptors, f"{descriptors} descriptors")
    assert_dims(pad)
    assert_points(pad, desktop)
    assert len(service.journal.take().splitlines()) <= 1


def test_a_backlight_that_appears_late_is_used(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    with without_backlight():
        service.start()
        assert "backlight" in service.journal.expect_device(pad, "left alone")
        assert clones() == 0
        assert_points(pad, desktop)
        assert len(lines_about(pad, service.journal.take())) == 1
    service.journal.expect_device(pad)
    assert_dims(pad)


def test_a_backlight_that_vanishes_frees_the_pad_until_it_is_back(service, pad, desktop):
    assert_dims(pad)
    with without_backlight():
        service.journal.expect_device(pad, "left alone")
        wait_for(lambda: clones() == 0, "the clone to go")
        assert_points(pad, desktop)
        assert len(lines_about(pad, service.journal.take())) == 1
    service.journal.expect_device(pad)
    assert_dims(pad)


def test_a_pad_that_another_program_holds_is_reported_once(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    with held_by_a_rival(pad) as rival:
        service.start()
        service.journal.expect_device(pad, "another program")
        perform(pad, POINT, tail=2)
        assert list(rival.read())
        assert clones() == 0
        assert len(lines_about(pad, service.journal.take())) == 1
    assert_points(pad, desktop)

    def is_taken_back():
        perform(pad, POINT)
        return "grabbed" in service.journal.take()

    wait_for(is_taken_back, "a touch to show the daemon that the pad is free")
    assert_dims(pad)


def test_fingers_that_are_down_at_the_start_delay_the_grab(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    start, rest = halves(pad, POINT)
    perform(pad, start)
    service.start()
    wait_for(lambda: pad.clone, "the clone")
    output_of("udevadm", "settle")
    time.sleep(2)  # Four times as long as the daemon takes to grab an idle pad.
    desktop.look()
    perform(pad, rest)
    assert "POINTER_MOTION" in desktop.look().kinds

    service.journal.expect_device(pad)
    assert_dims(pad)
    assert_points(pad, desktop)
    assert len(lines_about(pad, service.journal.take())) == 1


def test_a_second_instance_says_so_and_leaves(service, pad):
    second = run("gestured")
    assert second.returncode == 75
    assert len(second.stderr.splitlines()) == 1
    assert clones() == 1 and SOCKET.exists()
    assert_dims(pad)


def test_the_service_yields_to_a_daemon_in_a_terminal(service, keep):
    pad = keep(Device(CLICKPAD))
    keep(Daemon()).expect_device(pad)
    assert run("systemctl", "start", "gestured").returncode != 0
    service.wait_until("failed")
    assert (service["ExecMainStatus"], service["NRestarts"]) == ("75", "0")
    assert clones() == 1 and SOCKET.exists()
    assert_dims(pad)


@pytest.mark.parametrize(
    ("script", "buttons"),
    [(CLICK, ["+BTN_LEFT", "-BTN_LEFT"]), (POINT, [])],
    ids=["click", "pointing"],
)
def test_sigterm_leaves_nothing_down(service, pad, desktop, script, buttons):
    assert_points(pad, desktop)
    start, rest = halves(pad, script)
    perform(pad, start)
    service.stop()
    perform(pad, rest[-1:])
    assert service["ExecMainStatus"] == "0"
    assert desktop.look().buttons == buttons
    assert_points(pad, desktop)


def test_ctrl_z_frees_the_pad_and_fg_takes_it_back(keep, desktop):
    pad = keep(Device(CLICKPAD))
    # The kernel ignores SIGTSTP in a process group that no shell could continue.
    daemon = keep(Daemon(process_group=0))
    daemon.expect_device(pad)
    daemon.process.send_signal(signal.SIGTSTP)
    try:
        wait_for(lambda: Usage(daemon.pid).is_stopped, "the daemon to stop")
        assert not pad.is_grabbed
        assert_points(pad, desktop)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    wait_for(lambda: level_after(pad) > 50, "the gesture to work again")
    assert pad.is_grabbed
