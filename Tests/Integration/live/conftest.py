"""One login on the desktop that $LIVE_DESKTOP names, after a fresh install of the package."""

import os
import time
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

import pytest
from evdev import ecodes as e

from harness import CLICKPAD, KEYBOARD, TOUCHSCREEN, Device, Writes, install, play, run, wait_for
from harness.live import OUT, SESSIONS, Application, Screenshot, wait_until_calm

NAME = os.environ["LIVE_DESKTOP"]
HOTKEYS = {(e.EV_KEY, key) for key in (e.KEY_BRIGHTNESSDOWN, e.KEY_BRIGHTNESSUP, e.KEY_F21)}


def pytest_collection_modifyitems(items):
    """The basics need a desktop that no test has changed, and the logout ends the session."""
    places = {"test_basics.py": -1, "test_logout.py": 1}
    items.sort(key=lambda item: places.get(item.path.name, 0))


def pytest_runtest_setup(item):
    only = item.get_closest_marker("only_on")
    if only and NAME not in only.args:
        pytest.skip(f"not for {NAME}")


@pytest.fixture(scope="session")
def session():
    session = SESSIONS[NAME]()
    try:
        if not session.is_logged_in:  # A guest that is kept up can run the tests again.
            install()
            session.log_in()
        began = time.monotonic()
        session.wait_until_ready()
        session.reset_view()
        ready = time.monotonic()
        print(f"{NAME} {session.version} took {ready - began:.0f} s to log in")
        yield session
        print(f"\nThe tests took {time.monotonic() - ready:.0f} s after the login")
    finally:
        assert Screenshot(f"{NAME}-last").pixels
        journal = run("journalctl", "--boot", "--output=short-monotonic", "--no-hostname")
        (OUT / f"{NAME}-journal.txt").write_text(journal.stdout)


@pytest.fixture(scope="session")
def devices(session):
    keys = replace(KEYBOARD, codes=KEYBOARD.codes | HOTKEYS)
    with Device(CLICKPAD) as pad, Device(TOUCHSCREEN) as screen, Device(keys) as keyboard:
        wait_for_clones(pad, screen)
        yield {"pad": pad, "screen": screen, "keyboard": keyboard}


def wait_for_clones(*devices):
    wait_for(lambda: all(device.clone for device in devices), "the clones", pause=0.3)
    run("udevadm", "settle")
    wait_until_calm()


@pytest.fixture(scope="session")
def customized(session, devices):
    """A desktop on which taps click, scrolling is natural, and a new window covers the others."""
    session.customize(devices["pad"])
    wait_until_calm()


@pytest.fixture
def pad(devices):
    return devices["pad"]


@pytest.fixture
def keyboard(devices):
    return devices["keyboard"]


@pytest.fixture(params=["pad", "screen"])
def surface(devices, request):
    return devices[request.param]


@pytest.fixture(scope="session")
def application(session):
    with Application(session) as application:
        yield application


@pytest.fixture(scope="session")
def without_gestured(devices):
    @contextmanager
    def stopped():
        run("systemctl", "stop", "gestured.service")
        try:
            wait_until_calm()
            yield
        finally:
            run("systemctl", "start", "gestured.service")
            wait_for_clones(devices["pad"], devices["screen"])
            time.sleep(2)  # The agent connects again.

    return stopped


class History:
    """The panel's levels while something is done, and for 2 s after. The first is from before."""

    def __init__(self, writes):
        self._writes = writes

    def of(self, action):
        known = len(self._writes.since_start())
        first = int(self._writes.log.split()[-1])
        began = time.monotonic()
        action()
        time.sleep(2)
        wait_until_calm()  # An emulated desktop may still be catching up.
        writes = self._writes.since_start()[known:]
        print(f"\n{first}", *(f"{(x.time - began) * 1000:.0f}ms:{x.level}" for x in writes))
        levels = [first, *(write.level for write in writes)]
        return [first, *(level for last, level in pairwise(levels) if level != last)]

    def of_drag(self, device, script):
        frames = script.frames(device.description)
        return self.of(lambda: play(device, frames, tail=0, tolerance=None))


@pytest.fixture(scope="session")
def history():
    with Writes() as writes:
        yield History(writes)
