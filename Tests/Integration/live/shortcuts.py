"""A window that prints the shortcuts that GTK matches, and each character typed without Ctrl."""

from typing import Any

import gi

gi.require_version("Gdk", "3.0")
gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk

# Beside the three that the tests want, these are what a wrong key would bring.
SHORTCUTS = ("a", "z", "question", "q", "w", "y", "semicolon")


def report_character(_: Any, event: Any) -> bool:
    code = Gdk.keyval_to_unicode(event.keyval)
    if code and not event.state & Gdk.ModifierType.CONTROL_MASK:
        print(f"typed {chr(code)}", flush=True)
    return False


def report_shortcut(_group: Any, _window: Any, key: int, _modifiers: Any) -> bool:
    print(f"shortcut ctrl+{Gdk.keyval_name(key)}", flush=True)
    return True


def main() -> None:
    window = Gtk.Window(title="Shortcuts")
    group = Gtk.AccelGroup()
    for name in SHORTCUTS:
        group.connect(*Gtk.accelerator_parse(f"<Control>{name}"), 0, report_shortcut)
    window.add_accel_group(group)
    window.connect("key-press-event", report_character)
    window.connect("focus-in-event", lambda *_: print("focused", flush=True))
    window.maximize()
    window.show()
    Gtk.main()


if __name__ == "__main__":
    main()
