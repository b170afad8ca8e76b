"""The second source: libinput's own events, with no grab."""

from dataclasses import replace

import pytest

from harness import (
    CLICKPAD,
    DEVICES,
    DOWN,
    DRAGS,
    KEYBOARD,
    LISTENING,
    TOUCHSCREEN,
    UP,
    Daemon,
    Description,
    Device,
    Finger,
    Rig,
    Script,
)


@pytest.fixture(scope="class", params=[CLICKPAD, TOUCHSCREEN], ids=["clickpad", "screen"])
def rig(request, desktop):
    with Device(request.param) as device, Daemon(config="[input]\nsuppress = false") as daemon:
        yield Rig(desktop, device).attach(daemon, LISTENING)


class TestWithoutSuppression:
    @pytest.mark.parametrize("name", DRAGS)
    def test_drag_dims_but_reaches_the_desktop(self, rig, name):
        outcome = rig.play(DRAGS[name])
        assert outcome.change > 0
        assert outcome.seen.kinds - {"TOUCH_DOWN", "TOUCH_UP"}
        assert rig.device.clone is None

    def test_downward_drag_darkens(self, rig):
        assert rig.play(DOWN).change < 0


def assert_listens(rig):
    assert rig.play(UP).change > 0
    assert not rig.device.is_grabbed
    assert rig.device.clone is None


def test_protocol_a_is_not_grabbed(start):
    assert_listens(start(Description.load(DEVICES / "protocol-a-screen.desc"), state=LISTENING))


def test_node_with_keyboard_keys_is_not_grabbed(start):
    assert_listens(start(replace(CLICKPAD, codes=CLICKPAD.codes | KEYBOARD.codes), state=LISTENING))


def test_dry_run_shows_the_gesture_and_changes_nothing(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    plain = rig.play(UP)
    daemon = keep(Daemon("--dry-run"))
    daemon.expect(CLICKPAD.name)
    rig.play(UP).assert_same_input(plain)
    daemon.expect("brightness: gesture recognized")
    assert not rig.device.is_grabbed
    assert rig.device.clone is None


def test_dry_run_tells_what_became_of_a_contact(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    daemon = keep(Daemon("--dry-run"))
    daemon.expect(CLICKPAD.name)
    thumb, lost = Finger(55, 77).rest(1.2), Finger(81, 45, 0.5).rest(0.06)
    hand = [Finger(49, 45, 0.5), Finger(65, 45, 0.5), Finger(81, 45, 0.567)]
    rig.play(Script(thumb, lost, *(finger.rest_until(0.7).move(0, -20, 0.3) for finger in hand)))
    daemon.expect("contact set aside on .*: it was resting before a whole hand landed")
    daemon.expect("contact rejoined on .*: the device had lost it")
