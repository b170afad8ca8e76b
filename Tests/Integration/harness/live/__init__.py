"""Whole desktops with a user logged in. Only the guests of `Tests/Integration/live/guest/run` have them."""

from .application import Application
from .bare import Hyprland, Labwc, Sway, Xorg
from .gnome import Gnome, Gnome43
from .lightdm import Cinnamon, Mate, Xfce
from .music import MusicPlayer
from .plasma import Plasma, PlasmaOnX11
from .screen import OUT, Screenshot
from .session import Session, let_settle, wait_until_calm
from .typist import Typist

_KINDS = (Gnome, Gnome43, Plasma, PlasmaOnX11, Xfce, Cinnamon, Mate, Sway, Hyprland, Labwc, Xorg)
SESSIONS = {kind.name: kind for kind in _KINDS}

__all__ = [
    "OUT",
    "SESSIONS",
    "Application",
    "MusicPlayer",
    "Screenshot",
    "Session",
    "Typist",
    "let_settle",
    "wait_until_calm",
]
