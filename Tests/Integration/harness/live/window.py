"""Usage: window.py ID COLOUR. A maximized window that prints each scroll, button, touch and swipe.

SIGUSR1 makes it fullscreen. With $TELL_KEYS it also prints each shortcut, and what becomes of it.
"""

import math
import os
import signal
import sys
from typing import Any

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, GLib, Gtk

Type = Gdk.EventType
NAMES = {
    Type.TOUCH_BEGIN: "touch-begin",
    Type.TOUCH_END: "touch-end",
    Type.TOUCH_CANCEL: "touch-cancel",
    Type.TOUCHPAD_SWIPE: "swipe",
    Type.TOUCHPAD_PINCH: "pinch",
}
# A touch that ends within this many pixels of its landing is a tap. GTK itself allows 8.
TAP_SLOP = 30
landings: dict[Any, tuple[float, float]] = {}


def report(_: Any, event: Any) -> bool:
    if event.type == Type.TOUCH_BEGIN:
        landings[event.get_event_sequence()] = event.get_coords()[-2:]
    elif event.type == Type.TOUCH_END:
        landing = landings.pop(event.get_event_sequence())
        if math.dist(landing, event.get_coords()[-2:]) < TAP_SLOP:
            print("touch-tap", flush=True)
    if event.type in (Type.BUTTON_PRESS, Type.BUTTON_RELEASE):
        verb = "press" if event.type == Type.BUTTON_PRESS else "release"
        print(f"{verb}-{event.get_button()[1]}", flush=True)
    elif event.type == Type.SCROLL:
        # A scroll of no distance only says that the fingers have lifted.
        if distance := event.get_scroll_deltas()[2]:
            print("scroll-down" if distance > 0 else "scroll-up", flush=True)
    elif event.type in NAMES:
        print(NAMES[event.type], flush=True)
    else:
        return False
    return True


def report_key(_: Any, event: Any) -> bool:
    masks = {"ctrl": Gdk.ModifierType.CONTROL_MASK, "alt": Gdk.ModifierType.MOD1_MASK}
    held = [name for name, mask in masks.items() if event.state & mask]
    name = Gdk.keyval_name(event.keyval)
    if held and not name.endswith(("_L", "_R")):
        print("key-" + "+".join([*held, name]), flush=True)
    return True


def report_size(window: Any, _: Any) -> None:
    print("is", "maximized" if window.is_maximized() else "restored", flush=True)


def repaint_at_first_click(window: Any, event: Any) -> None:
    """Cinnamon 6.4 repaints a window without end if it has seen no damage since it took the window.

    Its `select_texture_for_paint` keeps asking for a mipmap that it never makes. One repaint ends that.
    """
    if event.type == Type.BUTTON_PRESS:
        window.disconnect_by_func(repaint_at_first_click)
        window.queue_draw()


def main(name: str, colour: str) -> None:
    GLib.set_prgname(name)
    Gdk.set_program_class(name)
    style = Gtk.CssProvider()
    style.load_from_data(f"window {{ background: #{colour}; }}".encode())
    window = Gtk.Window(title="Private", decorated=False, default_width=800, default_height=600)
    window.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
    mask = Gdk.EventMask
    window.add_events(
        mask.BUTTON_PRESS_MASK
        | mask.BUTTON_RELEASE_MASK
        | mask.SMOOTH_SCROLL_MASK
        | mask.TOUCH_MASK
        | mask.TOUCHPAD_GESTURE_MASK
    )
    window.connect("event", report)
    window.connect("event-after", repaint_at_first_click)
    if "TELL_KEYS" in os.environ:
        window.connect("key-press-event", report_key)
        window.connect("notify::is-maximized", report_size)
        window.connect("destroy", lambda _: print("is closed", flush=True))
    GLib.unix_signal_add(GLib.PRIORITY_DEFAULT, signal.SIGUSR1, window.fullscreen)
    window.maximize()
    window.show()
    Gtk.main()


if __name__ == "__main__":
    main(*sys.argv[1:])
