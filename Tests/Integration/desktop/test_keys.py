"""What libinput sees of chords, clicks, wheels and holds, and that no fault leaves a key down."""

import os
import re
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from evdev import ecodes as e

from harness import (
    CLICKPAD,
    JOB,
    TOUCHSCREEN,
    Daemon,
    Device,
    Finger,
    Rig,
    Script,
    Usage,
    clone_rule,
    drag,
    play,
    play_half,
    run,
    tap,
    wait_for,
)

CONFIG = """
[gesture.workspace]
type = "swipe"
fingers = 4
direction = "left"
action = "keys"
keys = "ctrl+alt+Right"

[gesture.open]
type = "tap"
fingers = 3
action = "keys"
keys = "ctrl+middle-click"

[gesture.zoom]
type = "pinch"
fingers = 2
action = "keys"
keys = "ctrl+wheel-up"
reverse_keys = "ctrl+wheel-down"
repeat = 8

[gesture.pan]
type = "drag"
fingers = 4
action = "keys"
keys = "wheel-right"
reverse_keys = "wheel-left"
repeat = 10

[gesture.switcher]
type = "drag"
fingers = 3
direction = "horizontal"
action = "keys"
hold = "alt"
keys = "Tab"
repeat = 10
"""
SWITCH = drag(47, 0)


def pinch(growth):
    start = 20 - growth / 2
    return Script(
        *(Finger(65 + x * start, 40).rest(0.02).move(x * growth, 0, 0.4) for x in (-1, 1))
    )


def steps(seen):
    """Keys, buttons and wheel steps in the order in which libinput gave them."""
    found = []
    for kind, detail in seen.events:
        if kind in ("KEYBOARD_KEY", "POINTER_BUTTON"):
            found.append(("+" if "pressed" in detail else "-") + detail.split()[0])
        elif kind == "POINTER_SCROLL_WHEEL":
            down, right = map(float, re.findall(r"(?:vert|horiz) (\S+?)/", detail))
            found.append(
                ("down" if down > 0 else "up") if down else "right" if right > 0 else "left"
            )
    return found


@pytest.fixture
def bound(user, desktop, keep):
    """Plugs a pad in, and returns its rig once keys can be pressed."""

    def bound(**options):
        desktop.look()
        daemon = keep(Daemon(config=CONFIG, **options))
        desktop.wait_for_event("DEVICE_ADDED +gestured keys")
        return Rig(desktop, keep(Device(CLICKPAD))).attach(daemon)

    return bound


def test_each_chord_click_and_wheel_step_arrives_in_order(bound):
    rig = bound()

    def of(script):
        return steps(rig.play(script).seen)

    chord = ["KEY_LEFTCTRL", "KEY_LEFTALT", "KEY_RIGHT"]
    assert of(drag(-30, 0, 0.2, fingers=4)) == [
        *(f"+{key}" for key in chord),
        *(f"-{key}" for key in reversed(chord)),
    ]
    assert of(drag(-7, 0, 0.1, fingers=4)) == []
    assert of(tap(3)) == ["+KEY_LEFTCTRL", "+BTN_MIDDLE", "-BTN_MIDDLE", "-KEY_LEFTCTRL"]
    for growth, way in (18, "up"), (-18, "down"):
        zoom = of(pinch(growth))
        assert zoom and zoom == ["+KEY_LEFTCTRL", way, "-KEY_LEFTCTRL"] * (len(zoom) // 3)
    assert of(drag(0, -27, fingers=4)) == ["right"] * 2
    assert of(drag(0, 27, fingers=4)) == ["left"] * 2
    assert of(SWITCH) == ["+KEY_LEFTALT", *["+KEY_TAB", "-KEY_TAB"] * 4, "-KEY_LEFTALT"]


def virtual_keyboard():
    """What udev knows of it, or nothing while it is being made anew."""
    run("udevadm", "settle")
    for name in Path("/sys/class/input").glob("event*/device/name"):
        with suppress(OSError):
            if name.read_text() == "gestured keys\n":
                return run("udevadm", "info", name.parents[1], check=False).stdout
    return ""


def test_the_virtual_mouse_is_there_only_beside_a_touchpad(user, keep):
    def is_only_a_keyboard():
        record = virtual_keyboard()
        return "ID_INPUT_KEY=1" in record and "ID_INPUT_MOUSE" not in record

    screen = keep(Device(TOUCHSCREEN))
    keep(Daemon(config=CONFIG)).expect_device(screen)
    assert is_only_a_keyboard()
    with clone_rule(), Device(CLICKPAD):
        wait_for(lambda: "ID_INPUT_MOUSE=1" in virtual_keyboard(), "the mouse")
        assert ":kwin-ignore-tablet-mode:" in virtual_keyboard()
    wait_for(is_only_a_keyboard, "the mouse to go")


def test_doctor_says_why_a_letter_is_inactive_on_a_french_system_with_no_agent(user, service, pad):
    system = Path("/etc/default/keyboard")
    system.write_text('XKBLAYOUT="fr"\n')
    try:
        service.configure('[gesture.brightness]\naction = "keys"\nkeys = "ctrl+a"\n')
        service.journal.expect("brightness is inactive: the keyboard layout is not known")
        assert "problem: brightness is inactive" in run("gestured", "doctor", check=False).stdout
    finally:
        system.unlink()


def test_no_fault_leaves_a_key_down(bound, user, desktop, keep):
    rig = bound()

    def assert_released_by(fault):
        """The fingers stay down and still meanwhile."""
        desktop.look()
        finish = play_half(rig.device, SWITCH)
        desktop.wait_for_event("KEY_TAB.*released")
        seen = steps(desktop.look())
        assert seen[0] == "+KEY_LEFTALT" and "-KEY_LEFTALT" not in seen
        fault()
        desktop.wait_for_event("KEY_LEFTALT.*released")
        return finish

    def assert_nothing_down():
        seen = steps(desktop.look())
        assert seen.count("-KEY_LEFTALT") == 1 and "+KEY_LEFTALT" not in seen
        assert seen.count("+KEY_TAB") == seen.count("-KEY_TAB")

    def overflow():
        """Lost events cancel the gesture."""
        rig.daemon.process.send_signal(signal.SIGSTOP)
        for number in range(2000):
            rig.device.send([(e.EV_ABS, e.ABS_X, 2000 + number % 2 * 200)])
        rig.daemon.process.send_signal(signal.SIGCONT)

    assert_released_by(overflow)()
    assert_nothing_down()

    assert_released_by(lambda: user.set_locked(True))()
    assert_nothing_down()
    user.set_locked(False)
    wait_for(lambda: "+KEY_LEFTCTRL" in steps(rig.play(tap(3)).seen), "the unlock")

    assert_released_by(rig.device.close)
    assert_nothing_down()

    rig.daemon.take()
    rig = Rig(desktop, keep(Device(CLICKPAD))).attach(rig.daemon)
    assert_released_by(rig.daemon.process.kill)
    assert_nothing_down()


def test_a_hold_allocates_nothing_while_the_touch_is_remembered(bound, tmp_path):
    counter = tmp_path / "count"
    counter.write_bytes(bytes(8))
    preload = {"LD_PRELOAD": str(JOB / "allocations.so"), "ALLOCATIONS": str(counter)}
    rig = bound(env=os.environ | preload)
    run("udevadm", "settle")

    def count_after(frames):
        play(rig.device, frames, tail=0.05, tolerance=None)
        Usage(rig.daemon.pid).wait_until_polling()
        return int.from_bytes(counter.read_bytes(), sys.byteorder)

    frames = drag(60, 0, 1).frames(CLICKPAD)
    assert 0 < count_after(frames[:50]) == count_after(frames[50:-5])
    play(rig.device, frames[-5:], tolerance=None)
    assert steps(rig.desktop.look()).count("+KEY_TAB") == 5
