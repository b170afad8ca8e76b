"""The desktop treats a clone as it would the original."""

from dataclasses import replace

import pytest
from evdev import ecodes as e

from harness import (
    CLICKPAD,
    DEVICES,
    KEYBOARD,
    PEN_SCREEN,
    POINT,
    PRECISION_PAD,
    SCREEN_WITH_KEYS,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    UP,
    Daemon,
    Description,
    Device,
    Rig,
    clone_rule,
    on_original,
    plug,
    run,
    steadily,
    wait_for,
)
from harness.recordings import RECORDINGS, needs_recordings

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
def grabbed(daemon, keep):
    """Returns the device once the daemon has grabbed it."""

    def grabbed(hardware):
        daemon.take()
        device = keep(plug(hardware))
        daemon.expect_device(device)
        return device

    return grabbed


def properties(node):
    lines = run("udevadm", "info", "--query=property", node).stdout.splitlines()
    return dict(line.split("=", 1) for line in lines)


def assert_faithful(*devices):
    listing = run("libinput", "list-devices").stdout.split("\n\n")

    def view(node):
        entry = next(entry for entry in listing if f" {node}\n" in entry).replace(node, "")
        return entry, run("libinput", "quirks", "list", node).stdout

    for device in devices:
        assert view(device.clone) == view(device.node), device.name


def batches(paths):
    """Devices that are plugged in together settle together. Too many would starve udev."""
    paths = [path for path in sorted(paths) if path.stem not in NOT_GRABBED]
    return [paths[first : first + 6] for first in range(0, len(paths), 6)]


@pytest.mark.parametrize(
    "paths",
    batches(DEVICES.iterdir()) + (batches(PUBLISHED) or [pytest.param([], marks=needs_recordings)]),
)
def test_libinput_sees_the_same_device(daemon, keep, paths):
    daemon.take()
    devices = [keep(Device(Description.load(path), settle=False)) for path in paths]
    run("udevadm", "settle")
    for device in devices:
        daemon.expect_device(device)
    assert_faithful(*devices)


def test_libinput_sees_the_same_hid_devices(grabbed):
    assert_faithful(grabbed(PRECISION_PAD), grabbed(PEN_SCREEN))


def test_pen_still_mutes_the_hand_beside_it(grabbed, desktop):
    screen = grabbed(PEN_SCREEN)
    rig = Rig(desktop, screen)
    hand = [frame._replace(time=frame.time + 0.1) for frame in screen.frames(POINT)]
    pen = [screen.pen_frame(step / 100, 20 + step / 4, 20) for step in range(60)]
    leaving = screen.pen_frame(0.6, 35, 20, is_in_range=False)
    kinds = steadily(lambda: rig.play_once(sorted([*hand, *pen, leaving]))).seen.kinds
    assert kinds == {"TABLET_TOOL_PROXIMITY", "TABLET_TOOL_AXIS"}
    rig.play(POINT).assert_only_strokes()


def test_screen_with_a_few_keys_keeps_them_and_hides_its_drag(grabbed, desktop):
    screen = grabbed(SCREEN_WITH_KEYS)
    rig = Rig(desktop, screen)
    assert_faithful(screen)
    rig.play(UP).assert_brightened_unseen()
    screen.press(e.KEY_LEFTMETA)
    desktop.wait_for_event("KEY_LEFTMETA.*released")
    assert desktop.look().keys == ["+KEY_LEFTMETA", "-KEY_LEFTMETA"]


def test_usb_pad_stays_external(grabbed, keep):
    keep(on_original(USB_PAD, ID_INPUT_TOUCHPAD_INTEGRATION="external"))
    device = grabbed(USB_PAD)
    assert properties(device.clone)["ID_INPUT_TOUCHPAD_INTEGRATION"] == "external"
    assert_faithful(device)


def test_screen_keeps_its_calibration_and_output_and_nothing_else(grabbed, keep):
    copied = {
        "LIBINPUT_CALIBRATION_MATRIX": "0 -1 1 1 0 0",
        "WL_OUTPUT": "DSI-1",
        "ID_PATH": "platform-i2c.0",
    }
    keep(on_original(TOUCHSCREEN, **copied, REMOVE_CMD="/bin/true"))
    device = grabbed(TOUCHSCREEN)
    clone = properties(device.clone)
    assert copied.items() <= clone.items()
    assert "REMOVE_CMD" not in clone
    assert_faithful(device)


def test_fuzz_is_kept(grabbed):
    device = grabbed(TWO_SLOT_PAD)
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
