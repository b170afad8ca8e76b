"""On each class of hardware, a drag dims and is hidden, and every other use is unchanged."""

import pytest

from harness import (
    BLUETOOTH_PAD,
    CLICKPAD,
    DRAGS,
    PEN_SCREEN,
    PRECISION_PAD,
    TOUCHSCREEN,
    TWO_SLOT_PAD,
    USES,
    Daemon,
    Rig,
    late_third,
    plug,
)

TAKE_OVER = late_third(0.35, seconds=0.75)


@pytest.fixture(
    scope="module",
    params=[CLICKPAD, BLUETOOTH_PAD, TWO_SLOT_PAD, TOUCHSCREEN, PRECISION_PAD, PEN_SCREEN],
    ids=["clickpad", "bluetooth", "two-slot", "screen", "hid-pad", "hid-screen"],
)
def rig(request, desktop):
    """A grabbed device. Its `plain` holds each script's outcome from before the daemon started."""
    with plug(request.param) as device:
        rig = Rig(desktop, device)
        scripts = USES | {"take-over": TAKE_OVER}
        rig.plain = {name: rig.play(script) for name, script in scripts.items()}
        with Daemon() as daemon:
            yield rig.attach(daemon)


@pytest.mark.parametrize("name", DRAGS)
def test_drag_dims_and_is_hidden(rig, name):
    outcome = rig.play(DRAGS[name])
    assert outcome.change >= 5
    outcome.assert_hidden()


@pytest.mark.parametrize("name", USES)
def test_other_use_is_unchanged(rig, name):
    plain = rig.plain[name]
    assert plain.seen.kinds or name == "three-finger-rest", "the script does nothing"
    outcome = rig.play(USES[name])
    outcome.assert_same_input(plain)
    assert outcome.seen.scroll == pytest.approx(plain.seen.scroll, rel=0.2)
    assert not outcome.seen.jumped


def test_third_finger_takes_over_a_scroll_where_it_can_be_located(rig):
    outcome, plain = rig.play(TAKE_OVER), rig.plain["take-over"]
    if rig.device.description is TWO_SLOT_PAD:
        outcome.assert_same_input(plain)
        return
    assert outcome.change >= 5
    if rig.device.description.is_screen:
        outcome.assert_only_strokes()
    else:
        assert outcome.seen.kinds == {"POINTER_SCROLL_FINGER"}
        # With no daemon the third finger ends the scroll too, and then starts a swipe.
        assert outcome.seen.scroll == pytest.approx(plain.seen.scroll, rel=0.2)
        assert not outcome.seen.jumped
