"""Fixtures for the input tests."""

import pytest
from rig import Rig

from harness import CLICKPAD, Daemon, Device, systemd_ignoring_backlights


@pytest.fixture(scope="module", autouse=True)
def calm_guest():
    with systemd_ignoring_backlights():
        yield


@pytest.fixture
def start(desktop, keep):
    """Plugs a device in, starts the daemon, and returns the rig once the device is in `state`."""

    def start(description=CLICKPAD, *arguments, config="", state="grabbed"):
        rig = Rig(desktop, keep(Device(description)))
        return rig.attach(keep(Daemon(*arguments, config=config)), state)

    return start
