"""A real desktop: sway under logind, with wev as the application, and mako or wob on top."""

import json
import re
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (
    CLICKPAD,
    POINT,
    START,
    TOUCHSCREEN,
    Bus,
    Client,
    Device,
    Login,
    assert_dims,
    drag,
    late_third,
    level_after,
    perform,
    play,
    steadily,
    wait_for,
    wait_until_listening,
)

SCREENSHOTS = Path("/share/out")
WIDTH, HEIGHT = 640, 240
BAR = bytes.fromhex("e5a50a")
SWAY_CONFIG = f"""
output * resolution {WIDTH}x{HEIGHT}
default_border none
input type:touchpad tap enabled
"""
HEADLESS = (
    "WLR_BACKENDS=headless,libinput WLR_LIBINPUT_NO_DEVICES=1 "
    "WLR_RENDERER=pixman WLR_HEADLESS_OUTPUTS=1"
)


@pytest.fixture(scope="module")
def seated():
    """A login whose session is sway."""
    config = Path("/run/sway.conf")
    config.write_text(SWAY_CONFIG)
    with Login("seated", terminal=1, shell=f"env {HEADLESS} sway --config {config}") as login:
        login.activate()
        [ipc] = wait_for(lambda: list(login.runtime.glob("sway-ipc.*")), "sway", 60)
        login.environment |= {"WAYLAND_DISPLAY": "wayland-1", "SWAYSOCK": str(ipc)}
        wait_for(
            lambda: "HEADLESS" in login.run("swaymsg", "-t", "get_outputs", check=False).stdout,
            "output",
        )
        yield login


def wait_for_pads(user, count):
    def pads():
        inputs = json.loads(user.run("swaymsg", "-t", "get_inputs").stdout)
        return [device["type"] for device in inputs].count("touchpad")

    wait_for(lambda: pads() == count, f"sway to list {count} touchpads")


class Application:
    """wev, filling the screen."""

    def __init__(self, user, keep, pad):
        self.user, self.pad = user, pad
        self.wev = keep(user.start("stdbuf", "-oL", "wev"))
        wait_for(lambda: '"wev"' in user.run("swaymsg", "-t", "get_tree").stdout, "the window")
        user.run("swaymsg", f"seat - cursor set {WIDTH // 2} {HEIGHT // 2}")
        self.wev.expect(r"wl_pointer\] enter")

    def events_from(self, script):
        """The kinds of pointer event that the script delivers."""

        def attempt():
            self._flush()
            play(self.pad, script)
            return set(re.findall(r"wl_pointer\] (\w+)", self._flush())) - {"frame"}

        return steadily(attempt)

    def _flush(self):
        """A click of a button that the pad does not have marks the end."""
        self.user.run("swaymsg", "seat - cursor press button8; seat - cursor release button8")
        self.wev.expect(r"button: 275.*released.*\n")
        return re.sub(r".*button: 275.*", "", self.wev.take())


def bar_length(user):
    """The longest run of the bar's colour on the screen."""
    pixels = subprocess.check_output(["grim", "-t", "ppm", "-"], **user.identity)
    return max((len(run) // 3 for run in re.findall(b"(?:%b)+" % BAR, pixels)), default=0)


def assert_bar_shows(user, backlight, length, screenshot):
    def is_right():
        return abs(bar_length(user) - length * backlight.level / 100) <= 2

    try:
        wait_for(is_right, f"a bar at {backlight.level}%")
    finally:
        image = subprocess.check_output(["grim", "-"], **user.identity)
        (SCREENSHOTS / screenshot).write_bytes(image)


def test_without_the_daemon_a_late_third_finger_scrolls(user, keep):
    pad = keep(Device(CLICKPAD))
    wait_for_pads(user, 1)
    assert "axis" in Application(user, keep, pad).events_from(late_third(0.049))


def test_the_application_gets_scrolling_but_nothing_of_a_drag(user, keep, pad, backlight):
    wait_for_pads(user, 2)
    application = Application(user, keep, pad)
    assert application.events_from(late_third(0.049)) == set()
    assert backlight.level > START
    for script, event in ((drag(0, -30, fingers=2), "axis"), (POINT, "motion")):
        perform(pad, script)
        application.wev.expect(rf"wl_pointer\] {event}:")


def test_the_agent_follows_the_focused_window(user, keep, pad, start_agent):
    def expect(application, is_fullscreen=False):
        wanted = {"app": application, "fullscreen": is_fullscreen}.items()
        wait_for(lambda: any(wanted <= x.items() for x in client.events("focus")[-1:]), wanted)

    client = keep(Client(user.uid, b"1 focus\n"))
    first = Application(user, keep, pad)
    agent = start_agent()
    expect("wev")
    user.run("swaymsg", "fullscreen enable")
    expect("wev", is_fullscreen=True)
    user.run("swaymsg", "workspace 2")
    expect("")
    with user.start("wev"):
        expect("wev")
    expect("")
    user.run("swaymsg", "workspace 1")
    expect("wev", is_fullscreen=True)
    first.wev.close()
    expect("")
    assert agent.process.poll() is None


@pytest.mark.parametrize(("transform", "x", "y"), [("90", 1, 0), ("180", 0, 1), ("270", -1, 0)])
def test_a_touchscreen_turns_with_its_output(
    user, keep, service, pad, start_agent, backlight, transform, x, y
):
    screen = keep(Device(TOUCHSCREEN))
    service.journal.expect_device(screen)
    agent = start_agent()
    user.run("swaymsg", "input type:touch map_to_output HEADLESS-1")
    user.run("swaymsg", f"output * transform {transform}")
    try:
        wev = keep(user.start("stdbuf", "-oL", "wev"))
        wev.expect(r"wl_seat\] capabilities:.*touch")
        wait_for(lambda: '"wev"' in user.run("swaymsg", "-t", "get_tree").stdout, "the window")
        perform(screen, drag(20 * x, 20 * y, fingers=1))
        wev.expect(r"wl_touch\] up")
        heights = re.findall(r"wl_touch\] motion:.*, (\S+)$", wev.log, re.MULTILINE)
        assert float(heights[-1]) < float(heights[0]) - 10, "this way is not up in the window"
        assert level_after(screen, drag(15 * x, 15 * y, 0.3)) > START
        agent.close()
        assert_dims(screen)
    finally:
        user.run("swaymsg", "output * transform normal")


def test_mako_shows_the_level_in_one_notification(user, keep, pad, backlight, start_agent):
    style = ["--width=304", "--border-size=2", f"--progress-color=source #{BAR.hex()}"]
    keep(user.start("mako", *style, "--ignore-timeout=1"))
    bus = keep(Bus(user))
    bus.wait_for_name("org.freedesktop.Notifications")
    start_agent()
    assert_dims(pad)
    assert_bar_shows(user, backlight, 300, "mako.png")
    mako = ("org.freedesktop.Notifications", "/fr/emersion/Mako", "fr.emersion.Mako")
    shown = bus.busctl("--json=short", "call", *mako, "ListNotifications")
    assert len(json.loads(shown)["data"][0]) == 1


@pytest.mark.parametrize("is_slow", [False, True], ids=["prompt", "slow"])
def test_wob_shows_the_level(user, keep, pad, backlight, is_slow):
    config = user.home / "wob.ini"
    geometry = "width = 400\nborder_offset = 0\nborder_size = 0\nbar_padding = 0\n"
    config.write_text(f"{geometry}timeout = 10000\nbar_color = {BAR.hex()}\n")
    watch = keep(user.start("gestured", "watch", stdout=subprocess.PIPE))
    wob = keep(user.start("wob", "--config", config, stdin=watch.process.stdout))
    wait_until_listening(watch)
    if is_slow:  # Of lines that reach it together, wob shows only the first.
        wob.process.send_signal(signal.SIGSTOP)
    assert_dims(pad)
    wob.process.send_signal(signal.SIGCONT)
    assert_bar_shows(user, backlight, 400, "wob.png")
