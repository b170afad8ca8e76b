"""The service may not write LED files, so it asks UPower."""

import shutil
from pathlib import Path

import pytest

from harness import CLICKPAD, CONFIG, START, Bus, Device, Light, Mock, drag, perform, wait_for

UPOWER = "org.freedesktop.UPower"
TARGET = (UPOWER, "/org/freedesktop/UPower/KbdBacklight", f"{UPOWER}.KbdBacklight")
POLICY = f"""<busconfig>
  <policy user="root"><allow own="{UPOWER}"/></policy>
  <policy context="default"><allow send_destination="{UPOWER}"/></policy>
</busconfig>
"""
# Debian's kernels cannot make an LED, and the service has a /tmp of its own.
SYSFS = Path("/run/test-sysfs")


@pytest.fixture
def light():
    yield Light.create(SYSFS, "leds/test::kbd_backlight", level=0, maximum=3)
    shutil.rmtree(SYSFS)


@pytest.fixture
def bus(keep, light):
    """The system bus, with a UPower that drives `light`."""
    policy = Path("/usr/share/dbus-1/system.d/test-upower.conf")
    policy.write_text(POLICY)
    bus = keep(Bus())
    bus.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus", "ReloadConfig")
    file = str(light.folder / "brightness")
    upower = keep(Mock(bus, *TARGET))
    upower.add_method("GetMaxBrightness", "", "i", "ret = 3")
    upower.add_method("GetBrightness", "", "i", f"ret = int(open({file!r}).read())")
    upower.add_method("SetBrightness", "i", code=f"open({file!r}, 'w').write('%d' % args[0])")
    yield bus
    policy.unlink()


def test_a_drag_sets_the_keyboard_light_through_upower(service, keep, bus, light, backlight):
    CONFIG.write_text('[gesture.brightness]\naction = "keyboard-backlight"\ntravel = 30\n')
    service.override("ExecStart=", f"ExecStart=/usr/bin/gestured --sysfs {SYSFS}")
    pad = keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(pad)

    perform(pad, drag(0, -50))
    wait_for(lambda: light.level == 3, "full light")
    perform(pad, drag(0, 50))
    wait_for(lambda: light.level == 0, "no light")
    assert {(call.target, call.signature) for call in bus.calls("SetBrightness")} == {(TARGET, "i")}
    assert backlight.level == START
