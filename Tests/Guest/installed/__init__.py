"""The packaged service and real logins, for tests of gestured as a user installs it."""

from .bus import Bus, Call, Mock
from .checks import DOWN, POINT, UP, assert_dims, assert_points, halves, level_after, perform
from .client import Client, wait_until_listening
from .faults import held_by_a_rival, without_backlight
from .login import Login
from .process import Usage, clones, run
from .service import CONFIG, DEFAULT_CONFIG, PACKAGE, SOCKET, Journal, Service, install, purge

__all__ = [
    "CONFIG",
    "DEFAULT_CONFIG",
    "DOWN",
    "PACKAGE",
    "POINT",
    "SOCKET",
    "UP",
    "Bus",
    "Call",
    "Client",
    "Journal",
    "Login",
    "Mock",
    "Service",
    "Usage",
    "assert_dims",
    "assert_points",
    "clones",
    "halves",
    "held_by_a_rival",
    "install",
    "level_after",
    "perform",
    "purge",
    "run",
    "wait_until_listening",
    "without_backlight",
]
