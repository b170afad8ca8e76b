"""An application gets nothing of a drag, and everything else as it would without gestured."""

import time

import pytest
from evdev import ecodes as e

from harness import (
    CLICKPAD,
    DRAGS,
    PEN,
    TWO_SLOT_PAD,
    Device,
    Light,
    Script,
    drag,
    play,
    row,
    run,
    steadily,
    tap,
    wait_for,
)
from harness.live import wait_until_calm

pytestmark = [
    pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg"),
    pytest.mark.usefixtures("customized"),
]

LOW = 20
# A desktop at work stalls the guest for longer than the bare daemon does. Seconds.
TOLERANCE = 0.06

# Plasma's swipe up needs OpenGL, so it gets the one between desktops.
SWIPES = {"plasma": drag(-50, 0, 0.5, fingers=4)}
USES = {
    "scroll": ("pad", drag(0, -30, 0.4, fingers=2)),
    "tap": ("pad", tap(1)),
    "two-finger-tap": ("pad", tap(2)),
    "four-finger-swipe": ("pad", drag(0, -50, 0.5, fingers=4)),
    "screen-tap": ("screen", tap(1)),
    "screen-scroll": ("screen", drag(0, -30, 0.4, fingers=2)),
}
# The first finger waits for no other for this long, so the application already has it.
ONE_FINGER_FIRST = Script(
    *(f.rest_until(0.3).move(0, -25, 0.3) for f in row(3, y=55, at=(0, 0.15, 0.15)))
)


def outcome(session, application, device, script):
    """What the application got, in order and without repeats, and where the desktop went."""

    def attempt():
        session.reset_view()
        application.events()
        play(device, script, tolerance=TOLERANCE)
        wait_until_calm()
        view = session.view
        session.reset_view()
        events = application.events()
        return events, view

    events, view = steadily(attempt)
    print(f"\n{list(dict.fromkeys(events))}, view {view}")
    return events, view


@pytest.mark.parametrize("name", ["plain", "third-49ms-late", "rest-then-drag"])
def test_the_application_gets_nothing_of_a_drag(session, application, surface, name):
    session.start_from(LOW)
    script = DRAGS[name]
    if name == "rest-then-drag":  # Within the time for which a screen's landings are held.
        script = Script(*(f.rest(0.25).move(0, -25, 0.3) for f in row(3, y=55)))
    assert outcome(session, application, surface, script) == ([], None)
    assert Light().level > LOW + 3


def test_a_finger_that_got_through_neither_clicks_nor_sticks(session, application, devices):
    session.start_from(LOW)
    events, _ = outcome(session, application, devices["screen"], ONE_FINGER_FIRST)
    dimmed = Light().level > LOW + 3
    print(f"{events}, and the drag {'worked' if dimmed else 'missed'}")
    ends = events.count("touch-end") + events.count("touch-cancel")
    assert events.count("touch-begin") == ends or events[-1] == "touch-cancel", "a stuck touch"
    assert "touch-tap" not in events


@pytest.fixture(scope="module")
def play_use(session, application, devices):
    def play_use(name):
        device, script = USES[name]
        if name == "four-finger-swipe":
            script = SWIPES.get(session.name, script)
        events, view = outcome(session, application, devices[device], script)
        return set(events), view

    return play_use


@pytest.fixture(scope="module")
def natively(play_use, without_gestured):
    with without_gestured():
        return {name: play_use(name) for name in USES}


@pytest.mark.parametrize("name", USES)
def test_other_touches_work_as_without_gestured(play_use, natively, name):
    assert any(natively[name]), "it does nothing even without gestured"
    assert play_use(name) == natively[name]


@pytest.fixture
def with_libinputs_drag(session):
    def set_drag(fingers):
        setting = f"hl.config({{ input = {{ touchpad = {{ drag_3fg = {fingers} }} }} }})"
        session.user.run("hyprctl", "eval", setting)

    set_drag(1)
    yield
    set_drag(0)


@pytest.mark.only_on("hyprland")
@pytest.mark.usefixtures("with_libinputs_drag")
@pytest.mark.parametrize(
    ("description", "has_drag"),
    [(CLICKPAD, True), (TWO_SLOT_PAD, False)],
    ids=["five-slots", "two-slots"],
)
def test_libinputs_three_finger_drag_makes_no_click(
    session, application, keep, without_gestured, description, has_drag
):
    """libinput offers its drag only on a pad that locates three fingers: see tp_3fg_drag_count."""

    def sideways_presses():
        return "press-1" in outcome(session, application, pad, drag(30, 0, 0.5))[0]

    with without_gestured():
        pad = keep(Device(description))
        wait_until_calm()
        assert sideways_presses() == has_drag
    wait_for(lambda: pad.clone, "the clone")
    run("udevadm", "settle")
    session.start_from(LOW)
    assert sideways_presses() == has_drag
    assert outcome(session, application, pad, drag(0, -20, 0.5))[0] == []
    assert Light().level > LOW + 3


def test_a_hand_beside_a_pen_is_ignored(session, application, devices, keep):
    def hover(is_near):
        pen.send([(e.EV_ABS, e.ABS_X, 900 + is_near), (e.EV_KEY, e.BTN_TOOL_PEN, is_near)])

    def tap_gets_through(is_near):
        def attempt():
            application.events()
            hover(is_near)
            try:
                play(screen, tap(1), tolerance=TOLERANCE)
            finally:
                hover(False)
            wait_until_calm()
            return "touch-begin" in application.events()

        return steadily(attempt)

    screen = devices["screen"]
    earlier = screen.clone_identity
    pen = keep(Device(PEN))
    time.sleep(3)
    wait_for(lambda: screen.clone and screen.clone_identity != earlier, "a clone for the pen")
    run("udevadm", "settle")
    wait_until_calm()
    # Until libinput has seen a pen leave, it takes one that is still for one that has gone.
    hover(True)
    hover(False)
    assert tap_gets_through(False)
    assert not tap_gets_through(True)
