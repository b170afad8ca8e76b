"""The desktop's settings for a device reach its clone, and none of them leaves a dead pad."""

import re
import time
from pathlib import Path

import pytest
from evdev import ecodes as e

from harness import Finger, Script, drag, play, run, steadily, tap, wait_for
from harness.live import Screenshot, wait_until_calm
from harness.live.screen import HEIGHT, WIDTH

SCROLL = drag(0, -30, 0.4, fingers=2)
NATURAL = "libinput Natural Scrolling Enabled"
POINTER = """import gi
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk
print(*Gdk.Display.get_default().get_default_seat().get_pointer().get_position()[1:])"""


def settle():
    time.sleep(1.5)
    wait_until_calm()


@pytest.fixture
def received(application, pad):
    """Returns the kinds of events that the application gets from a touch on the pad."""

    def attempt(script):
        settle()
        application.events()
        play(pad, script, tolerance=0.06)
        wait_until_calm()
        return set(application.events())

    return lambda script: steadily(lambda: attempt(script))


@pytest.fixture
def kill_service(pad):
    """Kills the service, and waits for the clone that its next start makes."""

    def kill():
        old = pad.clone_identity
        run("systemctl", "kill", "--signal=KILL", "gestured.service")
        wait_for(lambda: not old.exists() and pad.clone, "the new clone", pause=0.3)
        run("udevadm", "settle")
        settle()

    return kill


@pytest.fixture
def xinput(session):
    """Runs an xinput command on the X device of an event node."""

    def xinput(command, node, *words):
        numbers = re.findall(r"Test .*id=(\d+)", session.user.run("xinput", "list").stdout)
        properties = session.user.run("xinput", "list-props", *numbers).stdout
        nodes = re.findall(r'Device Node.*"(.*)"', properties)
        return session.user.run("xinput", command, numbers[nodes.index(str(node))], *words).stdout

    return xinput


@pytest.mark.only_on("xorg", "xfce")
def test_a_screen_that_is_mapped_to_a_turned_output_stays_mapped(
    session, devices, xinput, kill_service
):
    def touched_pixel():
        settle()
        play(screen, Script(Finger(40, 30).rest(0.5)), tolerance=None)
        wait_until_calm()
        return [int(word) for word in session.user.run("python3", "-Ic", POINTER).stdout.split()]

    def turn(rotation):
        session.user.run("xrandr", "--output", "eDP-1", "--rotate", rotation)
        xinput("map-to-output", screen.node, "eDP-1")

    screen = devices["screen"]
    x, y = touched_pixel()
    turn("inverted")
    try:
        assert touched_pixel() == pytest.approx([WIDTH - x, HEIGHT - y], abs=2)
        kill_service()
        assert touched_pixel() == pytest.approx([WIDTH - x, HEIGHT - y], abs=2)
    finally:
        turn("normal")
    assert touched_pixel() == [x, y]


@pytest.mark.only_on("xorg")
def test_on_x11_settings_go_both_ways_and_outlast_the_service(
    session, pad, xinput, received, kill_service, without_gestured
):
    xinput("set-prop", pad.node, "libinput Tapping Enabled", "1")
    xinput("set-prop", pad.clone, NATURAL, "1")
    settle()
    xinput("set-button-map", pad.node, "3", "2", "1")
    expected = [{"press-3", "release-3"}, {"scroll-down"}]
    try:
        assert [received(tap(1)), received(SCROLL)] == expected
        kill_service()
        assert [received(tap(1)), received(SCROLL)] == expected
        with without_gestured():
            assert [received(tap(1)), received(SCROLL)] == expected
    finally:
        xinput("set-button-map", pad.node, "1", "2", "3")
    settle()
    switches = Path(f"/proc/{session.user.agent_pid}/status")
    before = re.findall(r"ctxt_switches.*", switches.read_text())
    time.sleep(2)
    assert re.findall(r"ctxt_switches.*", switches.read_text()) == before, "the agent echoes"


@pytest.mark.only_on("xorg")
def test_on_x11_a_late_agent_copies_what_was_set_before(session, pad, xinput, received):
    xinput("set-prop", pad.node, NATURAL, "0")
    assert received(SCROLL) == {"scroll-up"}
    session.user.run("systemctl", "--user", "stop", "gestured-agent")
    try:
        xinput("set-prop", pad.node, NATURAL, "1")
        assert received(SCROLL) == {"scroll-up"}
    finally:
        session.user.run("systemctl", "--user", "start", "gestured-agent")
    settle()
    assert received(SCROLL) == {"scroll-down"}
    xinput("disable", pad.node)
    assert received(SCROLL) == set()
    xinput("enable", pad.node)
    assert received(SCROLL) == {"scroll-down"}


@pytest.mark.only_on("hyprland")
def test_hyprlands_device_block_reaches_the_clone(session, pad, received, kill_service):
    def call(settings):
        session.user.run("hyprctl", "eval", f'hl.device({{ name = "test-clickpad", {settings} }})')

    def binds():
        return session.user.run("hyprctl", "binds").stdout.count("bind")

    config = session.user.home / ".config/hypr/hyprland.lua"
    stock, stock_binds = config.read_text(), binds()
    block = "hl.device({ name = pad_name, natural_scroll = true })\n"
    session.user.write(".config/hypr/parts/pad.lua", block)
    session.user.write(".config/hypr/names.lua", 'return { pad = "test-clickpad" }\n')
    try:
        config.write_text(stock + 'pad_name = require("names").pad\nrequire("./parts/*.lua")\n')
        assert received(SCROLL) == {"scroll-down"}
        assert binds() == stock_binds, "the second run of the config has changed Hyprland"
        kill_service()
        assert received(SCROLL) == {"scroll-down"}
        call("enabled = false")
        assert received(SCROLL) == set()
        call("enabled = true, natural_scroll = false")
        assert received(SCROLL) == {"scroll-up"}
    finally:
        config.write_text(stock)
    assert run("journalctl", "--grep=may miss its clone", check=False).returncode


@pytest.mark.only_on("plasma")
def test_plasmas_duplicate_cannot_switch_the_pad_off(session, pad, keyboard, received):
    def untick(node):
        path = f"/org/kde/KWin/InputDevice/{node}"
        setting = ("org.kde.KWin", path, "org.kde.KWin.InputDevice", "enabled", "b", "false")
        session.user.run("busctl", "--user", "set-property", *setting)

    def works_after_touchpad_key():
        keyboard.press(e.KEY_F21)  # XKB calls it XF86TouchpadToggle.
        return bool(received(SCROLL))

    untick(Path(pad.clone).name)
    settle()
    assert Screenshot("plasma-duplicate").pixels
    assert received(SCROLL)
    assert "Enabled=false" not in (session.user.home / ".config/kcminputrc").read_text()
    untick(pad.event)
    try:
        settle()
        assert Screenshot("plasma-switched-off").pixels
        assert not received(SCROLL)
        assert [works_after_touchpad_key() for _ in range(3)] == [True, False, True]
    finally:
        session.switch(pad, True)
