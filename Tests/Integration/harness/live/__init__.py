"""Whole desktops with a user logged in. Only the guests of `Tests/Integration/live/guest/run` have them."""

from .application import Application
from .bare import Hyprland, Sway, Xorg
from .gnome import Gnome
from .lightdm import Cinnamon, Xfce
from .plasma import Plasma
from .screen import OUT, Screenshot
from .session import Session, let_settle, wait_until_calm

SESSIONS = {kind.name: kind for kind in (Gnome, Plasma, Sway, Hyprland, Xorg, Xfce, Cinnamon)}

__all__ = [
    "OUT",
    "SESSIONS",
    "Application",
    "Screenshot",
    "Session",
    "let_settle",
    "wait_until_calm",
]
