"""Usage: list_window.py ID COLOUR. A maximized GTK 4 list of buttons that prints what is done to it."""

import sys

import gi

gi.require_version("Gdk", "4.0")
gi.require_version("Gtk", "4.0")
from gi.repository import Gdk, GLib, Gtk

ROWS, ROW_HEIGHT = 12, 400
# GTK's number for the mouse button with which a test marks the end of its touches.
MARKER = 8


def say_on(source: Gtk.Widget | Gtk.Gesture | Gtk.Adjustment, signal: str, word: str) -> None:
    source.connect(signal, lambda *_: print(word, flush=True))


def row() -> Gtk.Button:
    # GTK scrolls a widget into view when it takes the focus, which is no movement by a finger.
    button = Gtk.Button(height_request=ROW_HEIGHT, focus_on_click=False)
    say_on(button, "clicked", "clicked")
    long_press = Gtk.GestureLongPress(touch_only=True)
    say_on(long_press, "pressed", "long-pressed")
    button.add_controller(long_press)
    return button


def main(name: str, colour: str) -> None:
    GLib.set_prgname(name)
    Gtk.init()
    style = Gtk.CssProvider()
    style.load_from_string(f"window, list, row, button {{ background: #{colour}; padding: 0; }}")
    priority = Gtk.STYLE_PROVIDER_PRIORITY_USER
    Gtk.StyleContext.add_provider_for_display(Gdk.Display.get_default(), style, priority)

    rows = Gtk.ListBox(selection_mode=Gtk.SelectionMode.NONE)
    for _ in range(ROWS):
        rows.append(row())
    scroller = Gtk.ScrolledWindow(child=rows)
    position = scroller.get_vadjustment()
    position.configure(1000, 0, ROWS * ROW_HEIGHT, 1, 1, 0)
    say_on(position, "value-changed", "moved")

    window = Gtk.Window(child=scroller, decorated=False, default_width=800, default_height=600)
    marker, zoom = Gtk.GestureClick(button=MARKER), Gtk.GestureZoom()
    say_on(marker, "pressed", f"release-{MARKER}")
    zoom.connect("scale-changed", lambda _, scale: scale > 1.5 and print("zoomed", flush=True))
    for gesture in marker, zoom:
        gesture.set_propagation_phase(Gtk.PropagationPhase.CAPTURE)
        window.add_controller(gesture)
    window.maximize()
    window.present()
    GLib.MainLoop().run()


if __name__ == "__main__":
    main(*sys.argv[1:])
