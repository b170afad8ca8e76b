"""A chord's letter reaches an application as that letter, whatever the user's keyboard layout."""

import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from evdev import ecodes as e

from harness import CONFIG, KEYBOARD, Device, Program, drag, play, run, wait_for
from harness.live import wait_until_calm

pytestmark = [
    pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg"),
    pytest.mark.usefixtures("customized"),
]

GESTURES = """
[gesture.letters]
type = "drag"
fingers = 3
direction = "horizontal"
action = "keys"
keys = "ctrl+a"
reverse_keys = "ctrl+z"

[gesture.shifted]
type = "drag"
fingers = 4
direction = "horizontal"
action = "keys"
keys = "ctrl+question"
"""
SHORTCUTS = ["ctrl+a", "ctrl+z", "ctrl+question"]
# What the key that is Z on a US keyboard types in each layout.
WITNESSES = {
    "us": "z",
    "fr": "w",
    "de": "y",
    "us(dvorak)": ";",
    "ru": "\N{CYRILLIC SMALL LETTER YA}",
}
SWAY_IDENTIFIER = "26469:29556:gestured_keys"


class Layouts:
    """Sets and switches layouts as each desktop's users do."""

    def __init__(self, session, keyboard):
        self._session = session
        self._keyboard = keyboard

    def choose(self, *layouts):
        """Makes these the user's layouts, with the first one active."""
        name, user = self._session.name, self._session.user
        pairs = [re.fullmatch(r"(\w+)\(?(\w*)\)?", layout).groups() for layout in layouts]
        names, variants = (",".join(column) for column in zip(*pairs, strict=True))
        if name == "gnome":
            sources = [("xkb", "+".join(filter(None, pair))) for pair in pairs]
            user.run("gsettings", "set", "org.gnome.desktop.input-sources", "sources", str(sources))
        elif name == "plasma":
            settings = f"[Layout]\nUse=true\nLayoutList={names}\nVariantList={variants}\n"
            user.write(".config/kxkbrc", settings)
            # KWin 6.3 waits for the first signal, and 6.7 for the second. kwriteconfig6 --notify
            # would send the second, but KWin does not always get it.
            for path, signal, *values in (
                ("/Layouts", "org.kde.keyboard.reloadConfig"),
                ("/kxkbrc", "org.kde.kconfig.notify.ConfigChanged", "{'Layout': [b'LayoutList']}"),
            ):
                user.run("gdbus", "emit", "--session", "-o", path, "-s", signal, *values)
        elif name == "sway":
            for setting in "xkb_options grp:caps_toggle", f'xkb_layout "{",".join(layouts)}"':
                user.run("swaymsg", f"input type:keyboard {setting}")
        elif name == "hyprland":
            settings = f'kb_layout = "{",".join(layouts)}"'
            user.run("hyprctl", "eval", f"hl.config({{ input = {{ {settings} }} }})")
        else:
            options = ("-option", "grp:caps_toggle")
            user.run("setxkbmap", "-layout", names, "-variant", variants, *options)
        wait_until_calm()

    def activate(self, index):
        """On sway and X11, it presses the key that switches to the other of two layouts."""
        session = self._session
        if session.name == "gnome":
            manager = "Main.panel.statusArea.keyboard._inputSourceManager"
            session.evaluate(f"{manager}.inputSources[{index}].activate(true) ?? null")
        elif session.name == "plasma":
            method = "org.kde.KeyboardLayouts.setLayout"
            session.call("org.kde.keyboard", "/Layouts", method, "u", index)
        elif session.name == "hyprland":
            session.user.run("hyprctl", "switchxkblayout", "all", str(index))
        else:
            self._keyboard.press(e.KEY_CAPSLOCK)
        wait_until_calm()


class Desk:
    """A keyboard, a pad and the application that gets their keys."""

    def __init__(self, session, pad, keyboard, window):
        self.layouts = Layouts(session, keyboard)
        self._pad = pad
        self._keyboard = keyboard
        self._window = window

    def is_typing_in(self, layout):
        """Whether the real keyboard has this layout."""
        self._window.take()
        self._keyboard.press(e.KEY_Z)
        return self._window.expect("typed (.)\n")[1] == WITNESSES[layout]

    def switch_to(self, layout, index):
        if not self.is_typing_in(layout):
            self.layouts.activate(index)
        assert self.is_typing_in(layout)

    def shortcuts(self):
        """What the application makes of the three gestures."""
        self._window.take()
        for script in drag(25, 0, 0.5), drag(-25, 0, 0.5), drag(25, 0, 0.5, fingers=4):
            play(self._pad, script, tolerance=None)
            wait_until_calm()
        with suppress(TimeoutError):
            self._window.expect("(?s)(shortcut .*){3}")
        return re.findall("shortcut (.*)", self._window.take())


def has_virtual_keyboard():
    return "gestured keys" in Path("/proc/bus/input/devices").read_text()


@pytest.fixture(scope="module")
def desk(session, devices):
    original = CONFIG.read_text()
    CONFIG.write_text(GESTURES)
    wait_for(has_virtual_keyboard, "the virtual keyboard", pause=0.3)
    codes = KEYBOARD.codes | {(e.EV_KEY, e.KEY_Z), (e.EV_KEY, e.KEY_CAPSLOCK)}
    program = ("python3", "-X", "utf8", "-I", Path(__file__).with_name("shortcuts.py"))
    with (
        Device(replace(KEYBOARD, name="Layout Keyboard", codes=codes)) as keyboard,
        Program(
            "env", "NO_AT_BRIDGE=1", "GDK_GL=disable", *program, **session.user.identity
        ) as window,
    ):
        wait_for(lambda: "focused" in window.log, "the window", 400, pause=1)
        wait_until_calm()
        desk = Desk(session, devices["pad"], keyboard, window)
        yield desk
        desk.layouts.choose("us")
    CONFIG.write_text(original)


@pytest.mark.parametrize("layouts", [("fr", "de"), ("us(dvorak)", "ru")], ids="+".join)
def test_shortcuts_arrive_in_each_layout_and_after_each_switch(desk, layouts):
    desk.layouts.choose(*layouts)
    for index in 0, 1, 0:
        desk.switch_to(layouts[index], index)
        found = desk.shortcuts()
        print(f"\n{layouts[index]}: {found}")
        assert found == SHORTCUTS


@pytest.mark.only_on("sway", "xorg")
def test_shortcuts_arrive_when_the_virtual_keyboard_has_another_layout(
    desk, session, without_gestured
):
    desk.layouts.choose("fr")
    if session.name == "sway":
        session.user.run("swaymsg", f"input {SWAY_IDENTIFIER} xkb_layout de")
    else:
        # A keyboard that is plugged in after setxkbmap gets the system's layout.
        with without_gestured():
            pass
    wait_until_calm()
    assert desk.is_typing_in("fr")
    assert desk.shortcuts() == SHORTCUTS
    assert desk.is_typing_in("fr")


@pytest.mark.only_on("gnome", "plasma")
def test_shortcuts_arrive_after_a_restart_in_the_second_layout(desk, session):
    desk.layouts.choose("de", "fr")
    desk.switch_to("fr", 1)
    session.user.run("systemctl", "--user", "restart", "gestured-agent")
    wait_until_calm()
    assert desk.shortcuts() == SHORTCUTS
    assert "layout" not in run("gestured", "doctor", check=False).stdout
