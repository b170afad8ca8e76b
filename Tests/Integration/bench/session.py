"""What goes wrong around the service in a soak: agents, a desktop, sound, users and floods."""

import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness import SOCKET, Bus, Client, Login, Mock, Monitor, Program, SoundServer, Usage

POWERDEVIL = "org.kde.ScreenBrightness"
DISPLAY = "/org/kde/ScreenBrightness/display0"
FLOODER = Path(__file__).parents[1] / "desktop/flooder.py"
FLOOD_SECONDS = 2
# The key of the letter A on a French keyboard, on none, and on a US keyboard.
LAYOUTS = b"layout a=16\nlayout unknown\nlayout a=30\n"


class Session:
    """A user with two agents. The newer is heeded and gets killed, and the older lasts, to show leaks."""

    def __init__(self, stack: ExitStack) -> None:
        self._other = stack.enter_context(Login("other", terminal=2))
        self._user = stack.enter_context(Login("soaked", terminal=1))
        self._user.activate()
        self._bus = stack.enter_context(Bus(self._user))
        self._monitor = stack.enter_context(Monitor())
        self._sound = stack.enter_context(SoundServer(self._user))
        self._has_sound = self._has_seat = True
        self._is_locked = False
        self._flooder = shutil.copy(FLOODER, "/run")
        self._lasting = stack.enter_context(self._start_agent())
        self._newer: Program | None = None
        self._desktop: Mock | None = None
        stack.callback(self._close)

    @property
    def mishaps(self) -> dict[str, Callable[[], None]]:
        """Each takes a part away or brings it back, or else lasts for a moment."""
        return {
            "agents": self._turn_agent,
            "desktops": self._turn_desktop,
            "sound servers": self._turn_sound,
            "user switches": self._switch_user,
            "monitors": self._monitor.replug,
            "locks": self._turn_lock,
            "layout switches": self._switch_layouts,
            "floods of lines": partial(self._flood, "lines"),
            "floods of connections": partial(self._flood, "connections"),
        }

    @property
    def usage(self) -> Usage:
        assert self._lasting.process.poll() is None, self._lasting.log[-2000:]
        return Usage(self._lasting.pid)

    def _start_agent(self) -> Program:
        agent = self._user.start("gestured", "agent")
        # The service greets only the user at the seat, and until then the agent prints nothing.
        if self._has_seat:
            agent.expect("connected to the service")
        return agent

    def _turn_agent(self) -> None:
        if self._newer:
            assert self._newer.process.poll() is None, self._newer.log[-2000:]
            self._newer.process.kill()
            self._newer.close()
        self._newer = None if self._newer else self._start_agent()

    def _turn_desktop(self) -> None:
        """A Plasma that owns the panel."""
        if self._desktop:
            self._desktop.process.kill()
            self._desktop.close()
            self._desktop = None
            return
        self._desktop = mock = Mock(self._bus, POWERDEVIL, "/org/kde/ScreenBrightness", POWERDEVIL)
        mock.add_object(DISPLAY, f"{POWERDEVIL}.Display")
        for name, value in {
            "IsInternal": "b true",
            "MaxBrightness": "i 10000",
            "Brightness": "i 5000",
        }.items():
            mock.add_property(name, value, DISPLAY)
        mock.add_method("SetBrightness", "iu", "", "", DISPLAY)
        mock.add_property("DisplaysDBusNames", "as 1 display0", "")

    def _turn_sound(self) -> None:
        (self._sound.kill if self._has_sound else self._sound.start)()
        self._has_sound = not self._has_sound

    def _switch_user(self) -> None:
        (self._other if self._has_seat else self._user).activate()
        self._has_seat = not self._has_seat

    def _turn_lock(self) -> None:
        self._is_locked = not self._is_locked
        self._user.set_locked(self._is_locked)

    def _switch_layouts(self) -> None:
        with Client(self._user.uid, b"1 agent\n" + LAYOUTS):
            time.sleep(0.5)

    def _flood(self, kind: str) -> None:
        """Both users flood at once: the one who has the seat, and the one who has not."""
        with ExitStack() as stack:
            for user in self._user, self._other:
                flooder = user.start("python3", "-IS", self._flooder, SOCKET, kind)
                stack.enter_context(flooder).expect("flooding")
            time.sleep(FLOOD_SECONDS)

    def _close(self) -> None:
        for program in filter(None, (self._newer, self._desktop)):
            program.close()
