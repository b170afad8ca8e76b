"""The pad keeps working: after a drag, a replug, a crash or lost events."""

import os
import signal
from contextlib import ExitStack

import pytest
from evdev import ecodes as e
from rig import START, Rig
from strokes import POINT, UP, USES

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    TOUCHSCREEN,
    Daemon,
    Device,
    Finger,
    Script,
    drag,
    is_at_rest,
    play,
    row,
    wait_for,
)

on_both_pads = pytest.mark.parametrize("pad", [CLICKPAD, BLUETOOTH_PAD], ids=["in", "external"])
PRESS = Script(Finger(50, 40).rest(0.4), clicks=[(0.05, 0.3)])
CLICK = ["+BTN_LEFT", "-BTN_LEFT"]


def play_half(rig, script):
    """Stops with the fingers down, and returns a function that plays the rest."""
    frames = script.frames(rig.device.description)
    half = len(frames) // 2
    play(rig.device, frames[:half], tail=0, tolerance=None)
    return lambda: play(rig.device, frames[half:], tolerance=None)


def assert_points(outcome):
    assert outcome.seen.kinds == {"POINTER_MOTION"}, outcome.seen.text
    assert not outcome.seen.jumped


def assert_dims(rig):
    outcome = rig.play(UP)
    assert outcome.change > 0
    outcome.assert_hidden()


def test_devices_come_and_go(start, desktop, keep):
    first = start()
    for description in (BLUETOOTH_PAD, TOUCHSCREEN, BLUETOOTH_PAD):
        first.daemon.take()
        with Device(description) as device:
            assert_dims(Rig(desktop, device).attach(first.daemon))
        first.daemon.expect_device(device, "removed")
        wait_for(lambda device=device: device.clone is None, "the clone to go")
    assert_dims(first)
    assert first.daemon.log.count(": grabbed") == 4, "a clone was grabbed"


def test_a_seventeenth_device_is_left_alone(desktop):
    with ExitStack() as stack:
        pads = [stack.enter_context(Device(CLICKPAD)) for _ in range(16)]
        daemon = stack.enter_context(Daemon(config="[input]\nsuppress = false"))
        for pad in pads:
            daemon.expect_device(pad, "reading through libinput")
        extra = stack.enter_context(Device(CLICKPAD))
        daemon.expect_device(extra, "the limit of 16 devices")
        assert_points(Rig(desktop, extra).play(POINT))
        assert Rig(desktop, pads[-1]).play(UP).change > 0


def test_another_device_and_a_signal_are_served_while_a_finger_moves(start, desktop, keep):
    rig = start()
    screen = Rig(desktop, keep(Device(TOUCHSCREEN))).attach(rig.daemon)
    finish = play_half(rig, POINT)
    assert screen.play(UP).change > 0
    finish()
    play_half(rig, POINT)
    rig.daemon.process.terminate()
    assert rig.daemon.process.wait(10) == 0


def test_grab_waits_until_the_finger_has_lifted(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    finish = play_half(rig, PRESS)
    daemon = keep(Daemon())
    # The daemon found this device after the pad, so it has had its chance to grab the pad.
    wait_for(lambda: rig.device.clone, "the clone")
    daemon.expect_device(keep(Device(TOUCHSCREEN)))
    assert not rig.device.is_grabbed
    finish()
    assert desktop.look().buttons == CLICK
    assert_dims(rig.attach(daemon))


def test_pad_works_after_a_kill_in_mid_drag(start, backlight):
    rig = start()
    finish = play_half(rig, drag(0, -25, 0.8))
    wait_for(lambda: backlight.level > START, "the drag to begin")
    rig.daemon.process.kill()
    rig.daemon.process.wait()
    finish()
    assert rig.desktop.look().buttons == []
    assert_points(rig.play(POINT))


def test_desktop_and_pad_agree_on_the_slot_after_a_kill(desktop, keep):
    """The kernel names a slot only when it changes, and the desktop misses changes in a grab."""
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    rig.play(UP)
    assert_points(rig.attach(keep(Daemon())).play(POINT))
    rig.daemon.process.kill()
    rig.daemon.process.wait()
    assert rig.play(USES["quick-scroll"]).seen.kinds == {"POINTER_SCROLL_FINGER"}
    assert_points(rig.play(POINT))


@pytest.mark.parametrize("ending", ["kill", "terminate", "unplug"])
def test_button_is_released_when_the_daemon_or_the_pad_goes(start, ending):
    rig = start()
    play_half(rig, PRESS)
    clone = rig.device.clone
    process = rig.daemon.process
    {"kill": process.kill, "terminate": process.terminate, "unplug": rig.device.close}[ending]()
    wait_for(lambda: not rig.desktop.has_open(clone), "the clone to go")
    assert rig.desktop.look().buttons == CLICK


def test_click_during_a_drag_leaves_no_button_down(start):
    rig = start()
    outcome = rig.play(Script(*UP.fingers, clicks=[(0.2, 0.325)]))
    presses = [button[1:] for button in outcome.seen.buttons if button[0] == "+"]
    assert outcome.seen.buttons == [sign + button for button in presses for sign in "+-"]
    assert is_at_rest(rig.device.clone)


def test_drag_with_the_button_down_is_not_claimed(start):
    hand = (finger.rest(0.1).move(0, -25, 0.3).rest(0.05) for finger in row(3, y=55))
    outcome = start().play(Script(*hand, clicks=[(0.05, 0.42)]))
    assert outcome.change == 0
    assert outcome.seen.buttons == CLICK


@on_both_pads
def test_pointing_starts_60_ms_after_a_flick(start, pad):
    flick = drag(0, -20, 0.09).fingers
    outcome = start(pad).play(Script(*flick, Finger(40, 40, at=0.17).move(30, 5, 0.4)))
    assert outcome.change > 0
    assert_points(outcome)


@on_both_pads
def test_pointing_beside_a_thumb_that_landed_during_a_drag(start, pad):
    thumb = Finger(50, 76, at=0.2).rest_until(1.3)
    pointer = Finger(60, 25, at=0.7).move(30, 5, 0.4)
    outcome = start(pad).play(Script(*UP.fingers, thumb, pointer))
    assert outcome.change > 0
    assert_points(outcome)


@pytest.mark.parametrize(
    ("device", "script"),
    [(CLICKPAD, PRESS), (CLICKPAD, UP), (TOUCHSCREEN, POINT)],
    ids=["button", "drag", "screen"],
)
def test_recovers_when_the_kernel_drops_the_lift(start, device, script):
    rig = start(device)
    frames = script.frames(device)
    play_half(rig, script)
    rig.daemon.process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, rig.daemon.pid, os.WSTOPPED)
    for frame in frames[len(frames) // 2 :]:
        os.write(rig.device.fd, frame.data)
    # Many times what a reader's queue holds, so the lift is lost to SYN_DROPPED.
    for step in range(4096):
        rig.device.send([(e.EV_ABS, e.ABS_X, step % 2)])
    rig.daemon.process.send_signal(signal.SIGCONT)
    wait_for(lambda: is_at_rest(rig.device.clone), "the clone to let go")
    play(rig.device, POINT, tolerance=None)
    assert rig.desktop.look().buttons == (CLICK if script is PRESS else [])
    assert_dims(rig)
