"""A fault never leaves the pad dead, and suppression comes back by itself once the fault passes."""

from harness import (
    CLICKPAD,
    LISTENING,
    UP,
    Daemon,
    Device,
    Light,
    Rig,
    assert_dims,
    assert_points,
    failing,
    perform,
    play,
    reads_blocked,
    tap,
    wait_for,
    without_uinput,
)


def assert_recovers_after_one_warning(rig, cause):
    rig.attach(rig.daemon).play(UP).assert_brightened_unseen()
    [warning] = rig.daemon.warnings
    assert cause in warning


def test_failed_clone_is_retried(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    with without_uinput():
        rig.attach(keep(Daemon()), LISTENING)
        # These outlast the first retry, which must fail in silence.
        assert_dims(rig.device)
        assert_points(rig.device, rig.desktop)
        assert rig.device.clone is None
        rig.daemon.take()
    assert_recovers_after_one_warning(rig, "uinput")


def test_failed_write_is_retried(start):
    rig = start()
    with failing(rig.daemon, "write,writev", "/dev/uinput", "EIO"):
        rig.daemon.take()
        play(rig.device, tap(1), tail=0, tolerance=None)
        rig.daemon.expect_device(rig.device, LISTENING)
    assert_recovers_after_one_warning(rig, "Input/output error")


def test_failed_watch_releases_the_grab(start):
    # The fault begins after libinput has added its own watch on the node.
    rig = start(config="[input]\nsuppress = false", state=LISTENING)
    with failing(rig.daemon, "epoll_ctl", rig.device.node, "ENOSPC") as tracer:
        rig.daemon.configure("")
        tracer.expect("EPOLL_CTL_ADD.*INJECTED")
        rig.daemon.expect("warning: |: ready")
        assert_points(rig.device, rig.desktop)


def test_keyboard_light_whose_read_blocks_delays_no_touch(start, tmp_path):
    light = Light.create(tmp_path, "leds/test::kbd_backlight", level=0, maximum=3)
    config = '[gesture.brightness]\naction = "keyboard-backlight"\ntravel = 15'
    rig = start(CLICKPAD, "--sysfs", tmp_path, config=config)
    with reads_blocked(light.folder / "brightness") as is_reading:
        perform(rig.device, UP)
        wait_for(is_reading, "the daemon to ask for the level")
        assert_points(rig.device, rig.desktop)
    wait_for(lambda: rig.play(UP, light, start=0).change > 0, "the gesture to work again")
