"""Which devices are left alone and when, and which way is up on a screen."""

import os
from dataclasses import replace

import pytest
from evdev import ecodes as e
from rig import Rig, clone_rule, on_original
from strokes import POINT, UP

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DEVICES,
    TOUCHSCREEN,
    Daemon,
    Description,
    Device,
    Program,
    Script,
    output_of,
    row,
    wait_for,
)

SWITCHES = Description.buttons("Test Switches", e.EV_SW, e.SW_LID, e.SW_TABLET_MODE)
PROXY = ("net.hadess.SensorProxy", "/net/hadess/SensorProxy", "net.hadess.SensorProxy")


@pytest.fixture
def switches(keep):
    # Or logind would suspend the guest when the lid closes.
    keep(Program("systemd-inhibit", "--what=handle-lid-switch", "sleep", "infinity"))
    wait_for(lambda: "handle-lid-switch" in output_of("systemd-inhibit", "--list"), "the inhibitor")
    return keep(Device(SWITCHES))


def test_semi_mt_pad_dims_unseen_and_still_points(start):
    rig = start(Description.load(DEVICES / "semi-mt-pad.desc"))
    outcome = rig.play(UP)
    assert outcome.change > 0
    outcome.assert_hidden()
    assert rig.play(POINT).seen.kinds == {"POINTER_MOTION"}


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


@pytest.mark.parametrize(
    ("switch", "external_dims"),
    [(e.SW_LID, False), (e.SW_TABLET_MODE, True)],
    ids=["lid", "tablet-mode"],
)
def test_internal_pad_is_left_alone_under_a_switch(
    switches, start, desktop, keep, switch, external_dims
):
    internal = start()
    daemon = internal.daemon
    external = Rig(desktop, keep(Device(BLUETOOTH_PAD))).attach(daemon)
    daemon.take()
    switches.send([(e.EV_SW, switch, 1)])
    daemon.expect_device(internal.device, "left alone")
    assert internal.play(UP).change == 0
    assert (external.play(UP).change > 0) == external_dims
    assert external.play(POINT).seen.kinds == {"POINTER_MOTION"}
    daemon.take()
    switches.send([(e.EV_SW, switch, 0)])
    assert internal.attach(daemon).play(UP).change > 0


def test_lid_that_is_closed_at_start_counts(switches, start):
    switches.send([(e.EV_SW, e.SW_LID, 1)])
    rig = start(BLUETOOTH_PAD, state="left alone")
    assert rig.play(UP).change == 0


def assert_up_is(rig, dx, dy):
    def rest_then_move(dx, dy):
        # The first touch asks for the orientation, and a mock in an emulator is slow to answer.
        return Script(*(finger.rest(0.25).move(dx * 20, dy * 20, 0.25) for finger in row(3)))

    assert rig.play(rest_then_move(dx, dy)).change > 0
    assert rig.play(rest_then_move(dy, dx)).change == 0


@pytest.mark.parametrize(("suppress", "state"), [("true", "grabbed"), ("false", "reading")])
def test_calibration_matrix_turns_the_drag(start, keep, suppress, state):
    keep(clone_rule())
    keep(on_original(TOUCHSCREEN, LIBINPUT_CALIBRATION_MATRIX="0 -1 1 1 0 0"))
    assert_up_is(start(TOUCHSCREEN, config=f"[input]\nsuppress = {suppress}", state=state), -1, 0)


@pytest.mark.parametrize(("degrees", "up"), [(90, (1, 0)), (180, (0, 1)), (270, (-1, 0))])
def test_rotation_setting_turns_a_screen(start, degrees, up):
    assert_up_is(start(TOUCHSCREEN, config=f"[input]\nrotation = {degrees}"), *up)


def test_rotation_setting_does_not_turn_a_pad(start):
    assert_up_is(start(config="[input]\nrotation = 90"), 0, -1)


def test_rotation_follows_the_accelerometer(desktop, keep, tmp_path):
    address = f"unix:path={tmp_path}/bus"
    on_bus = os.environ | {"DBUS_SYSTEM_BUS_ADDRESS": address}
    bus = keep(Program("dbus-daemon", "--session", "--print-address", f"--address={address}"))
    bus.expect("unix:")
    keep(Program("python3", "-m", "dbusmock", "--system", *PROXY, env=on_bus))
    busctl = ("busctl", f"--address={address}")
    wait_for(lambda: PROXY[0] in output_of(*busctl, "list", "--acquired"), "the mock")
    name = "AccelerometerOrientation"
    add = ("org.freedesktop.DBus.Mock", "AddProperty", "ssv", PROXY[2], name, "s", "undefined")
    output_of(*busctl, "call", *PROXY[:2], *add)
    rig = Rig(desktop, keep(Device(TOUCHSCREEN))).attach(keep(Daemon(env=on_bus)))
    # "undefined" is the answer while no desktop has claimed the sensor.
    ups = {"left-up": (-1, 0), "bottom-up": (0, 1), "right-up": (1, 0), "undefined": (0, -1)}
    for orientation, up in ups.items():
        output_of(*busctl, "set-property", *PROXY, name, "s", orientation)
        assert_up_is(rig, *up)
