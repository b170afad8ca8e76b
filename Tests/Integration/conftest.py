"""Fixtures for every guest test."""

from contextlib import ExitStack, closing

import pytest
from evdev import ecodes as e

from harness import (
    CLICKPAD,
    START,
    Daemon,
    Description,
    Desktop,
    Device,
    Light,
    Program,
    Rig,
    Service,
    Spare,
    is_at_rest,
    plug,
    run,
    systemd_ignoring_backlights,
    wait_for,
)


@pytest.fixture(scope="session", autouse=True)
def calm_guest():
    with systemd_ignoring_backlights():
        yield


@pytest.fixture
def keep():
    """Keeps a device or a program until the test ends: `pad = keep(Device(CLICKPAD))`."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def backlight():
    light = Light()
    light.level = START
    return light


@pytest.fixture
def switches(keep):
    """A lid and a tablet-mode switch."""
    # Or logind would suspend the guest when the lid closes.
    keep(Program("systemd-inhibit", "--what=handle-lid-switch", "sleep", "infinity"))
    wait_for(lambda: "lid-switch" in run("systemd-inhibit", "--list").stdout, "the inhibitor")
    return keep(Device(Description.buttons("Test Switches", e.EV_SW, e.SW_LID, e.SW_TABLET_MODE)))


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        yield desktop


@pytest.fixture
def start(desktop, keep):
    """Plugs a device in, starts the daemon, and returns the rig once the device is in `state`."""

    def start(hardware=CLICKPAD, *arguments, state="ready", **options):
        rig = Rig(desktop, keep(plug(hardware)))
        return rig.attach(keep(Daemon(*arguments, **options)), state)

    return start


@pytest.fixture(scope="module")
def spare():
    with closing(Spare()) as spare:
        yield spare


@pytest.fixture(autouse=True)
def no_unwanted_spare(request, spare):
    if spare.name not in request.fixturenames:
        spare.close()


def clone_state(device):
    """Also tells of a daemon that has ended or restarted, as its clone goes with it."""
    return device.clone and (device.clone_identity, is_at_rest(device.clone))


@pytest.fixture
def rig(spare, desktop):
    """A clickpad that a daemon with the default config has grabbed."""

    def make(stack):
        rig = Rig(desktop, stack.enter_context(Device(CLICKPAD)))
        return rig.attach(stack.enter_context(Daemon()))

    rig = spare.get("rig", make, lambda rig: clone_state(rig.device))
    if rig.daemon.config.read_text():
        rig.daemon.configure("")
    rig.daemon.take()
    desktop.look()
    return rig


@pytest.fixture
def running_service(spare):
    def make(stack):
        service, pad = stack.enter_context(Service()), stack.enter_context(Device(CLICKPAD))
        service.start()
        service.journal.expect_device(pad)
        return service, pad

    def state_of(pair):
        service, pad = pair
        return service.is_as_installed, clone_state(pad)

    service, pad = spare.get("running_service", make, state_of)
    service.restore_config()
    service.journal.take()
    return service, pad


@pytest.fixture
def service(request):
    """Running if the test also asks for `pad`, and otherwise not yet started."""
    if "pad" in request.fixturenames:
        yield request.getfixturevalue("running_service")[0]
    else:
        with Service() as service:
            yield service


@pytest.fixture
def pad(running_service):
    """A touchpad that the running service has grabbed."""
    return running_service[1]
