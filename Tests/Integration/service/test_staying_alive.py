"""Whatever happens to the daemon or its devices, the pad works afterwards."""

import os
import signal
import time
from contextlib import ExitStack
from pathlib import Path

from harness import (
    CLICK,
    CLICKPAD,
    FORWARDING,
    POINT,
    SOCKET,
    UP,
    Daemon,
    Device,
    Journal,
    Usage,
    assert_dims,
    assert_points,
    clones,
    held_by_a_rival,
    perform,
    play_half,
    run,
    share_cpu,
    slowed,
    wait_for,
    without_backlight,
)


def lines_about(device, text):
    return [line for line in text.splitlines() if f"({device.event})" in line]


def suspend_devices():
    """Goes through logind and freezes user space, but the kernel turns back after 5 s."""
    successes = Path("/sys/power/suspend_stats/success")
    before = successes.read_text()
    Path("/sys/power/pm_test").write_text("devices")
    # The driver behind the host's share does not survive a suspend.
    run("umount", "/share")
    run("modprobe", "--remove", "9pnet_virtio")
    try:
        with Journal("UNIT=suspend.target") as journal:
            run("systemctl", "suspend")
            journal.expect("Stopped target")
    finally:
        run("modprobe", "9pnet_virtio")
        run("mount", "-t", "9p", "-o", "trans=virtio,msize=512000", "share", "/share")
    assert successes.read_text() != before


def test_a_stopped_daemon_frees_the_pad_within_5_s_and_comes_back(service, pad, desktop):
    pid, clone = service.pid, pad.clone_identity
    stopped = time.monotonic()
    os.kill(pid, signal.SIGSTOP)
    wait_for(lambda: not clone.exists(), "the watchdog")
    freed = time.monotonic() - stopped
    service.journal.expect_device(pad)
    back = time.monotonic() - stopped
    print(f"The pad was free after {freed:.1f} s, and the gesture back after {back:.1f} s.")
    assert freed < 5 and back < 30
    assert service["NRestarts"] == "1"
    share_cpu(service.pid)
    assert_dims(pad)
    assert_points(pad, desktop)


def test_repeated_crashes_end_with_a_working_pad(service, pad, desktop):
    # Emulation starts the daemon too slowly to reach the limit inside the unit's own interval.
    service.override("[Unit]", "StartLimitIntervalSec=600", "StartLimitBurst=3")

    def crash():
        run("systemctl", "kill", "--kill-whom=main", "--signal=KILL", "gestured", check=False)
        return service["ActiveState"] == "failed"

    wait_for(crash, "the start limit", 120)
    assert int(service["NRestarts"]) >= int(service["StartLimitBurst"]) - 1
    assert clones() == 0
    assert_points(pad, desktop)


def test_replugs_leak_nothing(service, pad):
    assert_dims(pad)
    pid, descriptors = service.pid, service.usage.descriptors
    for number in range(8):
        with Device(CLICKPAD) as visitor:
            # The others go while the daemon is still setting them up.
            if number % 2:
                service.journal.expect_device(visitor)
                service.journal.take()
            if number % 4 == 1:
                play_half(visitor, UP)
        if number % 2:
            service.journal.expect_device(visitor, "removed")
            assert len(lines_about(visitor, service.journal.take())) == 1

    wait_for(lambda: Usage(pid).descriptors == descriptors, f"{descriptors} descriptors")
    assert (service.pid, clones()) == (pid, 1)
    assert_dims(pad)
    with Device(CLICKPAD) as visitor:
        service.journal.expect_device(visitor)
        assert_dims(visitor)


def test_a_burst_of_devices_does_not_trip_the_watchdog(service, pad):
    pid, grabs = service.pid, service.journal.log.count(": ready")
    with ExitStack() as burst:
        for _ in range(18):
            burst.enter_context(Device(CLICKPAD, settle=False))
        service.journal.expect("the limit of 16 devices is reached")
        wait_for(lambda: service.journal.log.count(": ready") >= grabs + 15, "the grabs", 120)
        # Removing the 15 clones then outlasts the watchdog's 3 s, however fast the machine is.
        with slowed(pid, "close", "/dev/uinput", 0.25):
            burst.close()
            wait_for(lambda: clones() <= 1, "the clones to go")
    assert (service.pid, service["NRestarts"]) == (pid, "0")
    assert_dims(pad)


def test_a_suspend_in_mid_gesture_leaks_nothing(service, pad, desktop):
    assert_dims(pad)
    pid, descriptors = service.pid, service.usage.descriptors
    finish = play_half(pad, UP)
    suspend_devices()
    finish()

    assert (service.pid, clones()) == (pid, 1)
    wait_for(lambda: Usage(pid).descriptors == descriptors, f"{descriptors} descriptors")
    assert_dims(pad)
    assert_points(pad, desktop)
    assert len(lines_about(pad, service.journal.take())) <= 1


def test_a_backlight_may_come_late_and_vanish(service, keep, desktop):
    def assert_only_points(state):
        assert "backlight" in service.journal.expect_device(pad, state)
        assert_points(pad, desktop)
        assert len(lines_about(pad, service.journal.take())) == 1

    pad = keep(Device(CLICKPAD))
    with without_backlight():
        service.start()
        assert_only_points("left alone")
        assert clones() == 0
    service.journal.expect_device(pad)
    assert_dims(pad)

    clone = pad.clone_identity
    service.journal.take()
    with without_backlight():
        assert_only_points(FORWARDING)
    service.journal.expect_device(pad)
    assert_dims(pad)
    assert pad.clone_identity == clone


def test_a_pad_that_another_program_holds_is_reported_once(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    with held_by_a_rival(pad) as rival:
        service.start()
        service.journal.expect_device(pad, "another program")
        perform(pad, POINT)
        assert list(rival.read())
        wait_for(lambda: clones() == 0, "the clone to go")
        assert len(lines_about(pad, service.journal.take())) == 1
    assert_points(pad, desktop)

    def is_taken_back():
        perform(pad, POINT)
        return "ready" in service.journal.take()

    wait_for(is_taken_back, "a touch to show the daemon that the pad is free")
    assert_dims(pad)


def test_a_second_instance_says_so_and_leaves(service, pad):
    second = run("gestured", check=False)
    assert second.returncode == 75
    assert len(second.stderr.splitlines()) == 1
    assert clones() == 1 and SOCKET.exists()
    assert_dims(pad)


def test_the_service_yields_to_a_daemon_in_a_terminal(service, keep):
    pad = keep(Device(CLICKPAD))
    keep(Daemon()).expect_device(pad)
    assert run("systemctl", "start", "gestured", check=False).returncode != 0
    service.wait_until("failed")
    assert (service["ExecMainStatus"], service["NRestarts"]) == ("75", "0")
    assert clones() == 1 and SOCKET.exists()
    assert_dims(pad)


def test_stopping_leaves_nothing_down(service, pad, desktop):
    desktop.wait_until_open(pad)
    finish = play_half(pad, CLICK)
    desktop.wait_for_event(r"BTN_LEFT.*pressed")
    service.stop()
    finish()
    assert service["ExecMainStatus"] == "0"
    assert desktop.look().buttons == ["+BTN_LEFT", "-BTN_LEFT"]
    assert_points(pad, desktop)


def test_ctrl_z_frees_the_pad_and_fg_takes_it_back(keep, desktop):
    pad = keep(Device(CLICKPAD))
    # The kernel ignores SIGTSTP in a process group that no shell could continue.
    daemon = keep(Daemon(process_group=0))
    daemon.expect_device(pad)
    daemon.take()
    daemon.process.send_signal(signal.SIGTSTP)
    try:
        wait_for(lambda: Usage(daemon.pid).is_stopped, "the daemon to stop")
        assert not pad.is_grabbed
        assert_points(pad, desktop)
    finally:
        daemon.process.send_signal(signal.SIGCONT)
    daemon.expect_device(pad)
    assert_dims(pad)
    assert pad.is_grabbed
