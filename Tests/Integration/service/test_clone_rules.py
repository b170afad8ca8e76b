"""What the installed udev rules give a clone, beyond its original's properties."""

import pytest

from harness import CLICKPAD, PEN, START, TOUCHSCREEN, Device, level_after, run, wait_for
from harness.udev import udev_rule


def property_of(node, name):
    question = ("udevadm", "info", "--query=property", "--value", f"--property={name}", node)
    return run(*question, check=False).stdout.strip()  # The node may just have gone.


@pytest.mark.parametrize("has_phys", [True, False], ids=["kernel", "iptsd"])
def test_a_screens_clone_joins_a_pen_that_comes_later(service, keep, has_phys):
    """libinput's own rule gives no group to a pen without a `phys`, such as a Surface's."""
    screen = keep(Device(TOUCHSCREEN))
    service.start()
    service.journal.expect_device(screen)
    name = "LIBINPUT_DEVICE_GROUP"
    group = property_of(keep(Device(PEN, has_phys=has_phys)).node, name)
    assert group not in ("", property_of(screen.node, name))
    wait_for(lambda: (clone := screen.clone) and property_of(clone, name) == group, "a new clone")
    wait_for(lambda: level_after(screen) > START, "the grab, which is not logged a second time")
    assert "would lose" not in service.journal.log


def test_a_clone_keeps_kwins_tag(service, keep):
    tag = "kwin-ignore-tablet-mode"
    match = f'KERNEL=="event*", ATTRS{{name}}=="{CLICKPAD.name}", ATTRS{{phys}}!="*gestured*"'
    keep(udev_rule("99-test.rules", f'{match}, TAG+="{tag}"'))
    pad = keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(pad)
    assert tag in property_of(pad.clone, "TAGS").split(":")
