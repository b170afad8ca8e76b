"""Each action has its effect, and each recipe in the default config works as printed."""

import re

import pytest
from evdev import InputDevice
from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DOWN,
    JOB,
    START,
    TOUCHSCREEN,
    UP,
    Device,
    Finger,
    Light,
    Login,
    Rig,
    Script,
    Writes,
    assert_points,
    drag,
    play,
    row,
    steadily,
    tap,
    virtual_keyboard,
    wait_for,
)

TWO_TAPS = Script(*tap(3).fingers, *(finger.rest(0.08) for finger in row(3, at=0.9)))
THREE_FINGER_TAP = 'type = "tap"\nfingers = 3\n'
SIDEWAYS = 'type = "drag"\nfingers = 3\ndirection = "horizontal"\n'


def recipe(title):
    """The default config with one recipe uncommented."""
    text = (JOB / "config/gestured.toml").read_text() + "\n"
    block = re.search(f"^## Recipe: {title}\n.*?\n\n", text, re.DOTALL | re.MULTILINE)[0]
    return text.replace(block, re.sub("^# ", "", block, flags=re.MULTILINE))


@pytest.fixture(scope="module", autouse=True)
def seated():
    """No key is pressed at an empty seat."""
    with Login("seated", terminal=1) as login:
        login.activate()
        yield


@pytest.fixture
def configured(rig):
    def configured(config):
        rig.daemon.configure(config)
        return rig

    return configured


@pytest.fixture
def bind(configured):
    """Adds one more gesture."""
    return lambda table: configured(f"[gesture.test]\n{table}")


def keys_of(rig, script):
    """The keys that a script presses, while the desktop sees nothing else of it."""
    node = wait_for(virtual_keyboard, "the virtual keyboard")
    wait_for(lambda: rig.desktop.has_open(node), "libinput to open the virtual keyboard")
    outcome = rig.play(script)
    assert outcome.seen.kinds == {"KEYBOARD_KEY"}
    assert outcome.change == 0
    return outcome.seen.keys


def assert_repeats(keys, key):
    assert len(keys) >= 4
    assert keys == [f"+{key}", f"-{key}"] * (len(keys) // 2)


# libinput ignores the outer strip of an internal pad by itself, but not that of an external one.
@pytest.mark.parametrize("pad", [CLICKPAD, BLUETOOTH_PAD], ids=["internal", "external"])
def test_edge_slider_dims_and_moves_no_pointer(start, pad):
    rig = start(pad, config=recipe("edge slider"))
    for dy in (-25, 25):
        outcome = rig.play(Script(Finger(127, 40).rest(0.02).move(0, dy, 0.3)))
        assert outcome.change * dy < 0
        outcome.assert_hidden()
    inward = rig.play(Script(Finger(127, 40).move(-40, 0, 0.3)))
    assert (inward.seen.kinds, inward.change) == ({"POINTER_MOTION"}, 0)
    assert_points(rig.device, rig.desktop)


def test_four_finger_volume(configured):
    rig = configured(recipe("four-finger volume"))
    assert_repeats(keys_of(rig, drag(0, -30, fingers=4)), "KEY_VOLUMEUP")
    assert_repeats(keys_of(rig, drag(0, 30, fingers=4)), "KEY_VOLUMEDOWN")
    assert rig.play(UP).change > 0
    declared = InputDevice(virtual_keyboard()).capabilities()[e.EV_KEY]
    assert set(declared) == {e.KEY_VOLUMEUP, e.KEY_VOLUMEDOWN}


def test_brightness_through_keys(configured):
    rig = configured(recipe("brightness through keys"))
    assert_repeats(keys_of(rig, UP), "KEY_BRIGHTNESSUP")
    assert_repeats(keys_of(rig, DOWN), "KEY_BRIGHTNESSDOWN")


def toggle(rig, script):
    """The writes that taps cause, starting from a lit panel."""

    def attempt():
        Light().level = START
        rig.desktop.look()
        with Writes() as writes:
            play(rig.device, script, tail=0.7)
            assert rig.desktop.look().kinds == set()
            return writes.since_start()

    return steadily(attempt)


def test_tap_to_toggle_fades_out_and_back_and_pastes_nothing(configured):
    writes = toggle(configured(recipe("tap to toggle")), TWO_TAPS)
    levels = [write.level for write in writes]
    low = levels.index(1)
    assert levels[: low + 1] == sorted(set(levels[: low + 1]), reverse=True)
    assert levels[low:] == sorted(set(levels[low:]))
    assert levels[-1] == START
    assert low >= 5
    assert writes[low].time - writes[0].time == pytest.approx(0.25, abs=0.07)


def test_brightness_is_paced_and_never_black(rig):
    def attempt():
        Light().level = START
        with Writes() as writes:
            play(rig.device, drag(0, 60, 0.6))
            return writes.since_start()

    writes = steadily(attempt)
    levels = [write.level for write in writes]
    assert levels == sorted(set(levels), reverse=True)
    assert START - levels[0] <= 5
    assert levels[-1] == 1
    assert len(writes) <= 60 * (writes[-1].time - writes[0].time) + 2


def test_tap_steps_the_brightness(bind):
    outcome = bind(THREE_FINGER_TAP + 'action = "brightness"\nstep = -10').play(tap(3))
    assert -25 < outcome.change < 0
    outcome.assert_hidden()


def test_swipe_presses_a_chord_once(bind):
    table = 'type = "swipe"\nfingers = 3\ndirection = "left"\naction = "keys"\n'
    rig = bind(table + 'keys = ["KEY_LEFTMETA", "KEY_D"]')
    keys = keys_of(rig, drag(-35, 0, 0.2))
    assert keys == ["+KEY_LEFTMETA", "+KEY_D", "-KEY_D", "-KEY_LEFTMETA"]


def test_drag_repeats_keys_by_distance(bind):
    keys = 'action = "keys"\nkeys = ["KEY_RIGHT"]\nreverse_keys = ["KEY_LEFT"]\nrepeat = 10'
    rig = bind(SIDEWAYS + keys)
    assert keys_of(rig, drag(47, 0)) == ["+KEY_RIGHT", "-KEY_RIGHT"] * 4
    assert keys_of(rig, drag(-27, 0)) == ["+KEY_LEFT", "-KEY_LEFT"] * 2


def test_screen_and_pad_dim_their_own_panels(start, desktop, keep, tmp_path):
    panels = [Light.create(tmp_path, f"backlight/{name}", START, 100) for name in ("one", "two")]
    config = '[backlight]\ndevice = "one"\n[device.screen]\nkind = "touchscreen"\n'
    config += '[device.screen.backlight]\ndevice = "two"'
    pad = start(CLICKPAD, "--sysfs", tmp_path, config=config)
    screen = Rig(desktop, keep(Device(TOUCHSCREEN))).attach(pad.daemon)
    for rig, (own, other) in ((pad, panels), (screen, panels[::-1])):
        other.level = START
        assert rig.play(UP, light=own).change > 0
        assert other.level == START


def test_tap_toggles_the_keyboard_light(start, tmp_path):
    light = Light.create(tmp_path, "leds/test::kbd_backlight", level=2, maximum=3)
    config = f'[gesture.test]\n{THREE_FINGER_TAP}action = "toggle"\nlight = "keyboard-backlight"'
    rig = start(CLICKPAD, "--sysfs", tmp_path, config=config)

    def attempt():
        light.level = 2
        rig.desktop.look()
        play(rig.device, tap(3), tail=0.5)  # Outlasts the fade, which a repeat would reverse.
        assert rig.desktop.look().kinds == set()

    steadily(attempt)
    wait_for(lambda: light.level == 0, "the light to go out")
