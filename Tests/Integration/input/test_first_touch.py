"""A daemon's first frames are its slowest, and libinput takes frames that bunch for a jump."""

import pytest

from harness import CLICKPAD, DRAGS, POINT, SCROLL, Daemon, Device, Rig, steadily


def first_outcome(desktop, script):
    def attempt():
        with Device(CLICKPAD) as pad, Daemon() as daemon:
            return Rig(desktop, pad).attach(daemon).play_once(script)

    return steadily(attempt)


@pytest.mark.parametrize(
    ("script", "kind"),
    [(POINT, "POINTER_MOTION"), (SCROLL, "POINTER_SCROLL_FINGER")],
    ids=["pointing", "scroll"],
)
def test_first_touch_reaches_the_desktop_with_no_jump(desktop, script, kind):
    first_outcome(desktop, script).assert_only(kind)


def test_first_drag_dims_and_is_hidden(desktop):
    first_outcome(desktop, DRAGS["third-49ms-late"]).assert_brightened_unseen()
