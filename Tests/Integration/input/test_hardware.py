"""Which devices are left alone, and which way is up on a screen."""

from dataclasses import replace

import pytest
from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DEVICES,
    TOUCHSCREEN,
    UP,
    Daemon,
    Description,
    Device,
    Finger,
    Rig,
    Script,
    assert_points,
    clone_rule,
    drag,
    on_machine,
    on_original,
)


def test_semi_mt_pad_dims_unseen_and_still_points(start):
    rig = start(Description.load(DEVICES / "semi-mt-pad.desc"))
    rig.play(UP).assert_brightened_unseen()
    assert_points(rig.device, rig.desktop)


def test_ignored_device_is_left_alone(start, desktop, keep):
    rig = start(BLUETOOTH_PAD, config='[input]\nignore = ["*Bluetooth*"]', state="left alone")
    other = Rig(desktop, keep(Device(CLICKPAD))).attach(rig.daemon)
    assert other.play(UP).change > 0
    assert rig.play(UP).change == 0
    assert not rig.device.is_grabbed


def test_pen_and_mouse_with_a_touch_surface_are_left_alone(start, keep):
    pen = {(e.EV_KEY, e.BTN_TOOL_PEN), (e.EV_KEY, e.BTN_STYLUS)}
    mouse = {(e.EV_REL, e.REL_X), (e.EV_REL, e.REL_Y), (e.EV_KEY, e.BTN_LEFT)}
    surface = {code for code in CLICKPAD.codes if code[0] == e.EV_ABS and code[1] >= e.ABS_MT_SLOT}
    others = [
        keep(Device(replace(TOUCHSCREEN, name="Test Pen", codes=TOUCHSCREEN.codes | pen))),
        keep(Device(replace(CLICKPAD, name="Test Mouse", codes=surface | mouse))),
    ]
    start()
    assert [device.name for device in others if device.clone or device.is_grabbed] == []


def test_palm_flag_is_ignored_where_libinput_knows_it_to_be_false(desktop, keep):
    keep(on_machine("dmi:bvnLENOVO:svnLENOVO:pn20KH:pvrThinkPadX1Carbon6th:rvnLENOVO:"))
    rig = Rig(desktop, keep(Device(replace(CLICKPAD, name="Synaptics TM3288-011"))))
    rig.attach(keep(Daemon()))
    hand = [Finger(x, 50, is_palm=x == 65).rest(0.02).move(0, -15, 0.3) for x in (49, 65, 81)]
    rig.play(Script(*hand)).assert_brightened_unseen()


def assert_up_is(rig, dx, dy):
    assert rig.play(drag(dx * 20, dy * 20, 0.25)).change > 0
    assert rig.play(drag(dy * 20, dx * 20, 0.25)).change == 0


@pytest.mark.parametrize(("suppress", "state"), [("true", "ready"), ("false", "sees them too")])
def test_calibration_matrix_turns_the_drag(start, keep, suppress, state):
    keep(clone_rule())
    keep(on_original(TOUCHSCREEN, LIBINPUT_CALIBRATION_MATRIX="0 -1 1 1 0 0"))
    assert_up_is(start(TOUCHSCREEN, config=f"[input]\nsuppress = {suppress}", state=state), -1, 0)


def test_rotation_setting_turns_a_screen(start):
    assert_up_is(start(TOUCHSCREEN, config="[input]\nrotation = 90"), 1, 0)
