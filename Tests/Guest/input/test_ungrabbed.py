"""The second source: libinput's own events, with no grab."""

from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from rig import HARMLESS, Rig
from strokes import DRAGS, UP

from harness import CLICKPAD, DEVICES, KEYBOARD, TOUCHSCREEN, Daemon, Description, Device

LISTENING = "reading through libinput"


@pytest.fixture(scope="class", params=[CLICKPAD, TOUCHSCREEN], ids=["clickpad", "screen"])
def rig(request, desktop):
    with Device(request.param) as device, Daemon(config="[input]\nsuppress = false") as daemon:
        yield Rig(desktop, device).attach(daemon, LISTENING)


class TestWithoutSuppression:
    @pytest.mark.parametrize("name", DRAGS)
    def test_drag_dims_but_reaches_the_desktop(self, rig, name):
        script, sign = DRAGS[name]
        outcome = rig.play(script)
        assert outcome.change * sign > 0
        assert outcome.seen.kinds - HARMLESS
        assert rig.device.clone is None


def assert_listens(rig):
    assert rig.play(UP).change > 0
    assert not rig.device.is_grabbed
    assert rig.device.clone is None


def test_protocol_a_is_not_grabbed(start):
    assert_listens(start(Description.load(DEVICES / "protocol-a-screen.desc"), state=LISTENING))


def test_node_with_keyboard_keys_is_not_grabbed(start):
    assert_listens(start(replace(CLICKPAD, codes=CLICKPAD.codes | KEYBOARD.codes), state=LISTENING))


def test_falls_back_with_one_warning_when_it_cannot_clone(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    keep(hidden("/dev/uinput"))
    assert_listens(rig.attach(keep(Daemon()), LISTENING))
    warnings = [line for line in rig.daemon.log.splitlines() if "warning" in line]
    assert len(warnings) == 1
    assert "uinput" in warnings[0]


def test_dry_run_shows_the_gesture_and_changes_nothing(desktop, keep):
    rig = Rig(desktop, keep(Device(CLICKPAD)))
    plain = rig.play(UP)
    daemon = keep(Daemon("--dry-run"))
    daemon.expect(CLICKPAD.name)
    rig.play(UP).assert_same_input(plain)
    daemon.expect("brightness.*ended")
    assert not rig.device.is_grabbed
    assert rig.device.clone is None


@contextmanager
def hidden(name):
    moved = Path(name).rename(f"{name}.hidden")
    try:
        yield
    finally:
        moved.rename(name)
