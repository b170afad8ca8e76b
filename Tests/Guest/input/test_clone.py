"""The desktop treats a clone as it would the original."""

from dataclasses import replace

import pytest
from evdev import ecodes as e
from rig import RECORDINGS, Rig, clone_rule, needs_recordings, on_original
from strokes import POINT

from harness import (
    CLICKPAD,
    DEVICES,
    KEYBOARD,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    Daemon,
    Description,
    Device,
    output_of,
    wait_for,
)

USB_PAD = replace(CLICKPAD, name="Test USB Pad", ids=(e.BUS_USB, 0x1209, 7, 1))
PUBLISHED = sorted(RECORDINGS.glob("devices/*.desc"))
NOT_GRABBED = {
    # Protocol A
    "protocol-a-screen",
    "N-Trig-MultiTouch",
    # Screens that sense only two fingers
    "Beijing-IRTOUCHSYSTEMS-Co.-LtD-IRTOUCH-InfraRed-USB-TouchScreen",
    "wacom-isdv4-e6-finger",
    # A mouse
    "apple-magicmouse",
}


@pytest.fixture(scope="module")
def daemon():
    with clone_rule(), Daemon() as daemon:
        yield daemon


@pytest.fixture
def plug(daemon, keep):
    """Returns the device once the daemon has grabbed it."""

    def plug(description):
        daemon.take()
        device = keep(Device(description))
        daemon.expect_device(device)
        return device

    return plug


def properties(node):
    lines = output_of("udevadm", "info", "--query=property", node).splitlines()
    return dict(line.split("=", 1) for line in lines)


def assert_faithful(device):
    nodes = device.node, device.clone
    listing = output_of("libinput", "list-devices").split("\n\n")
    original, clone = (
        next(entry for entry in listing if f" {node}\n" in entry).replace(node, "")
        for node in nodes
    )
    assert clone == original
    original, clone = (output_of("libinput", "quirks", "list", node) for node in nodes)
    assert clone == original


@pytest.mark.parametrize(
    "path",
    [path for path in [*sorted(DEVICES.iterdir()), *PUBLISHED] if path.stem not in NOT_GRABBED]
    + ([] if PUBLISHED else [pytest.param(RECORDINGS, marks=needs_recordings)]),
    ids=lambda path: path.stem,
)
def test_libinput_sees_the_same_device(plug, path):
    assert_faithful(plug(Description.load(path)))


def test_usb_pad_stays_external(plug, keep):
    keep(on_original(USB_PAD, ID_INPUT_TOUCHPAD_INTEGRATION="external"))
    device = plug(USB_PAD)
    assert properties(device.clone)["ID_INPUT_TOUCHPAD_INTEGRATION"] == "external"
    assert_faithful(device)


def test_screen_keeps_its_calibration_and_output_and_nothing_else(plug, keep):
    copied = {
        "LIBINPUT_CALIBRATION_MATRIX": "0 -1 1 1 0 0",
        "WL_OUTPUT": "DSI-1",
        "ID_PATH": "platform-i2c.0",
    }
    keep(on_original(TOUCHSCREEN, **copied, REMOVE_CMD="/bin/true"))
    device = plug(TOUCHSCREEN)
    clone = properties(device.clone)
    assert copied.items() <= clone.items()
    assert "REMOVE_CMD" not in clone
    assert_faithful(device)


def test_fuzz_is_kept(plug):
    device = plug(TWO_SLOT_PAD)
    original, clone = (
        {key: value for key, value in properties(node).items() if "FUZZ" in key}
        for node in (device.node, device.clone)
    )
    assert original
    assert clone == original


def test_typing_mutes_the_clone(daemon, desktop, keep):
    keyboard = keep(Device(KEYBOARD))
    wait_for(lambda: desktop.has_open(keyboard.node), "libinput to open the keyboard")
    daemon.take()
    rig = Rig(desktop, keep(Device(CLICKPAD))).attach(daemon)
    assert rig.play(POINT).seen.kinds == {"POINTER_MOTION"}
    keyboard.send([(e.EV_KEY, e.KEY_A, 1)])  # libinput mutes the pad for as long as it is held.
    assert rig.play(POINT).seen.kinds == set()
