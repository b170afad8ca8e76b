"""The pad keeps working: after a drag, a replug, a crash or lost events."""

import os
import signal

import pytest
from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    CLICK,
    CLICKPAD,
    DRAGS,
    LISTENING,
    PALM,
    PEN_SCREEN,
    POINT,
    PRECISION_PAD,
    SCROLL,
    START,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    UP,
    Daemon,
    Device,
    Finger,
    Frame,
    Rig,
    Script,
    Usage,
    assert_points,
    assert_works_directly,
    drag,
    is_at_rest,
    perform,
    play,
    play_half,
    plug,
    row,
    wait_for,
)

CLICKED = ["+BTN_LEFT", "-BTN_LEFT"]


def test_devices_come_and_go(rig, desktop):
    for hardware in (BLUETOOTH_PAD, PEN_SCREEN):
        rig.daemon.take()
        with plug(hardware) as device:
            Rig(desktop, device).attach(rig.daemon).play(UP).assert_brightened_unseen()
        rig.daemon.expect_device(device, "removed")
        wait_for(lambda device=device: device.clone is None, "the clone to go")
    rig.play(UP).assert_brightened_unseen()
    assert rig.daemon.log.count(": ready") == 3, "a clone was grabbed"


def test_another_device_and_a_signal_are_served_while_a_finger_moves(rig, desktop, keep):
    screen = Rig(desktop, keep(Device(TOUCHSCREEN))).attach(rig.daemon)
    finish = play_half(rig.device, POINT)
    assert screen.play(UP).change > 0
    finish()
    play_half(rig.device, POINT)
    rig.daemon.process.terminate()
    assert rig.daemon.process.wait(10) == 0


def test_grab_waits_until_the_finger_has_lifted(desktop, keep):
    rig = Rig(desktop, keep(plug(PRECISION_PAD)))
    finish = play_half(rig.device, CLICK)
    daemon = keep(Daemon())
    # The daemon found this device after the pad, so it has had its chance to grab the pad.
    wait_for(lambda: rig.device.clone, "the clone")
    daemon.expect_device(keep(Device(TOUCHSCREEN)))
    assert not rig.device.is_grabbed
    finish()
    assert desktop.look().buttons == CLICKED
    rig.attach(daemon).play(UP).assert_brightened_unseen()


def test_pad_works_after_a_kill_in_mid_drag(start, backlight):
    rig = start(PRECISION_PAD)
    finish = play_half(rig.device, drag(0, -25, 0.8))
    wait_for(lambda: backlight.level > START, "the drag to begin")
    rig.daemon.process.kill()
    rig.daemon.process.wait()
    finish()
    assert rig.desktop.look().buttons == []
    assert_points(rig.device, rig.desktop)


def test_desktop_and_pad_agree_on_the_slot_after_a_kill(desktop, keep):
    """The kernel names a slot only when it changes, and the desktop misses changes in a grab."""
    rig = Rig(desktop, keep(plug(PRECISION_PAD)))
    rig.play(UP)
    rig.attach(keep(Daemon()))
    assert_points(rig.device, desktop)
    rig.daemon.process.kill()
    rig.daemon.process.wait()
    assert rig.play(SCROLL).seen.kinds == {"POINTER_SCROLL_FINGER"}
    assert_points(rig.device, rig.desktop)


@pytest.mark.parametrize(
    ("hardware", "way_out"),
    [
        *((PRECISION_PAD, way) for way in ("terminate", "kill", "ignore", "listen")),
        (PEN_SCREEN, "kill"),
        (TWO_SLOT_PAD, "kill"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_device_works_after_each_way_out_if_a_palm_came_before_the_grab(
    desktop, keep, hardware, way_out
):
    """The kernel never repeats a value, and the grab hides the change from palm to finger."""
    rig = Rig(desktop, keep(plug(hardware)))
    perform(rig.device, PALM)
    daemon = rig.attach(keep(Daemon())).daemon
    perform(rig.device, POINT)
    if way_out == "ignore":
        daemon.configure('[input]\nignore = ["*"]')
        daemon.expect_device(rig.device, "left alone")
    elif way_out == "listen":
        daemon.configure("[input]\nsuppress = false")
        daemon.expect_device(rig.device, LISTENING)
    else:
        getattr(daemon.process, way_out)()
        daemon.process.wait()
    wait_for(lambda: rig.device.clone is None, "the clone to go")
    assert_works_directly(rig.device, desktop)


@pytest.mark.parametrize("ending", ["kill", "terminate", "unplug"])
def test_button_is_released_when_the_daemon_or_the_pad_goes(start, ending):
    rig = start(PRECISION_PAD)
    play_half(rig.device, CLICK)
    rig.desktop.wait_for_event(r"BTN_LEFT.*pressed")
    clone = rig.device.clone
    process = rig.daemon.process
    {"kill": process.kill, "terminate": process.terminate, "unplug": rig.device.close}[ending]()
    wait_for(lambda: not rig.desktop.has_open(clone), "the clone to go")
    assert rig.desktop.look().buttons == CLICKED


def test_click_during_a_drag_leaves_no_button_down(rig):
    outcome = rig.play(Script(*UP.fingers, clicks=[(0.2, 0.325)]))
    presses = [button[1:] for button in outcome.seen.buttons if button[0] == "+"]
    assert outcome.seen.buttons == [sign + button for button in presses for sign in "+-"]
    assert is_at_rest(rig.device.clone)


def test_drag_with_the_button_down_is_not_claimed(rig):
    hand = (finger.rest(0.1).move(0, -25, 0.3).rest(0.05) for finger in row(3, y=55))
    outcome = rig.play(Script(*hand, clicks=[(0.05, 0.42)]))
    assert outcome.change == 0
    assert outcome.seen.buttons == CLICKED


@pytest.mark.parametrize(
    ("device", "script"),
    [(CLICKPAD, CLICK), (PRECISION_PAD, UP), (PEN_SCREEN, POINT)],
    ids=["button", "drag", "screen"],
)
def test_recovers_when_the_kernel_drops_the_lift(start, device, script):
    rig = start(device)
    frames = rig.device.frames(script)
    play_half(rig.device, script)
    Usage(rig.daemon.pid).wait_until_polling()
    rig.daemon.process.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, rig.daemon.pid, os.WSTOPPED)
    rig.device.repeat(None)
    for frame in frames[len(frames) // 2 :]:
        os.write(rig.device.fd, frame.data)
    # Many times what a reader's queue holds, so the lift is lost to SYN_DROPPED.
    with open(rig.device.node, "wb", buffering=0) as node:
        node.writelines(Frame.of(0, [(e.EV_ABS, e.ABS_X, step % 2)]).data for step in range(4096))
    rig.daemon.process.send_signal(signal.SIGCONT)
    Usage(rig.daemon.pid).wait_until_polling()
    wait_for(lambda: is_at_rest(rig.device.clone), "the clone to let go")
    play(rig.device, POINT, tolerance=None)
    assert rig.desktop.look().buttons == (CLICKED if script is CLICK else [])
    rig.play(UP).assert_brightened_unseen()


@pytest.mark.parametrize("description", [CLICKPAD, BLUETOOTH_PAD], ids=["internal", "external"])
def test_pointing_works_at_once_after_a_flick_and_beside_a_late_thumb(start, description):
    rig = start(description)
    after_60_ms = Script(*DRAGS["flick"].fingers, Finger(40, 40, at=0.17).move(30, 5, 0.4))
    thumb = Finger(50, 76, at=0.2).rest_until(1.3)
    beside_thumb = Script(*UP.fingers, thumb, Finger(60, 25, at=0.7).move(30, 5, 0.4))
    for script in after_60_ms, beside_thumb:
        outcome = rig.play(script)
        assert outcome.change > 0
        outcome.assert_only("POINTER_MOTION")
