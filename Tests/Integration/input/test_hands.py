"""Untidy hands, with real libinput as the judge of what the desktop gets."""

import pytest

from harness import BLUETOOTH_PAD, CLICKPAD, Daemon, Device, Finger, Rig, Script, drag, row

CLICKED = ["+BTN_LEFT", "-BTN_LEFT"]


def rising(fingers, start, distance=20, seconds=0.3):
    return [finger.rest_until(start).move(0, -distance, seconds) for finger in fingers]


def dropout(lost_at):
    index, middle, ring = row(3, y=55)
    returned = Finger(65, 55, at=lost_at + 0.007)
    return Script(middle.rest(lost_at), *rising([index, returned, ring], 0.15))


def late_fourth(delay):
    """Three fingers go up at 80 mm/s, and a fourth joins them."""
    left = 0.5 - delay
    fourth = Finger(100, 72 - 80 * delay, delay).move(0, -80 * left, left)
    return Script(*rising(row(3, y=68), 0, 40, 0.5), fourth)


def resting_drag(until):
    return [finger.rest_until(until) for finger in rising(row(3, x=35, y=55), 0.02, 12, 0.15)]


DRAGS = {
    "early-dropout": dropout(0.035),
    "later-dropout": dropout(0.119),
    "one-by-one": Script(*rising(row(3, y=55, at=(0, 0.3, 0.6)), 0.8)),
    "thumb": Script(Finger(55, 77).rest(1.3), *rising(row(3, y=50, at=0.5), 0.52)),
    "brush": Script(Finger(98, 62, 0.05).rest(0.04), *rising(row(3, y=55), 0.15)),
}


# libinput heeds a palm flag only on the built-in pad.
@pytest.fixture(scope="module", params=[CLICKPAD, BLUETOOTH_PAD], ids=["clickpad", "bluetooth"])
def rig(request, desktop):
    with Device(request.param) as device, Daemon() as daemon:
        yield Rig(desktop, device).attach(daemon)


@pytest.mark.parametrize("name", DRAGS)
def test_untidy_drag_dims_and_is_hidden(rig, name):
    rig.play(DRAGS[name]).assert_brightened_unseen()


def assert_swipes(outcome, fingers):
    seen = outcome.seen
    assert outcome.change == 0, outcome
    assert seen.kinds == {f"GESTURE_SWIPE_{x}" for x in ("BEGIN", "UPDATE", "END")}, seen.text
    assert [detail.split() for detail in seen.details("GESTURE_SWIPE_END")] == [[str(fingers)]]
    assert not seen.jumped, seen.text


@pytest.mark.parametrize("delay", [0.07, 0.147, 0.24])
def test_late_fourth_finger_gives_the_desktop_its_swipe(rig, delay):
    assert_swipes(rig.play(late_fourth(delay)), 4)


def test_hook_gives_the_desktop_its_sideways_swipe(rig):
    hand = (finger.rest(0.05).move(-2, -5, 0.07).move(-35, -2, 0.35) for finger in row(3, x=85))
    assert_swipes(rig.play(Script(*hand)), 3)


def test_finger_beside_a_resting_hand_points_and_clicks(rig):
    pointer = Finger(85, 30, 0.6).move(25, 5, 0.3).rest(0.3)
    outcome = rig.play(Script(*resting_drag(1.4), pointer, clicks=[(0.95, 1.1)]))
    assert outcome.change > 0
    assert outcome.seen.kinds == {"POINTER_MOTION", "POINTER_BUTTON"}, outcome.seen.text
    assert outcome.seen.buttons == CLICKED


def test_finger_that_overlaps_the_end_points_and_a_brush_does_not_click(rig):
    pointer = Finger(95, 20, 0.13).rest(0.1).move(-25, 20, 0.3)
    rig.play(Script(*resting_drag(0.18), pointer)).assert_only("POINTER_MOTION")
    brush = Finger(70, 48, 0.6).rest(0.06)
    rig.play(Script(*resting_drag(0.9), brush)).assert_brightened_unseen()


def test_flick_scrolls_and_does_not_click(rig):
    rig.play(drag(0, -8, 0.035, fingers=2)).assert_only("POINTER_SCROLL_FINGER")
