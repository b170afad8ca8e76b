"""A device under a desktop's eyes, and what a script played on it brings about."""

from dataclasses import dataclass

import pytest

from harness import GESTURED, JOB, Light, Seen, play, steadily, udev_rule, wait_for

RECORDINGS = JOB / "recordings"
needs_recordings = pytest.mark.skipif(
    not RECORDINGS.is_dir(), reason="set RECORDINGS to a folder of recordings"
)

START = 50
# A screen cannot hold a landing back for long, so an application may see it and then its cancel.
HARMLESS = {"TOUCH_DOWN", "TOUCH_CANCEL"}


@dataclass
class Outcome:
    seen: Seen
    change: int

    def assert_hidden(self):
        assert self.seen.kinds <= HARMLESS, self.seen.text
        assert len(self.seen.details("TOUCH_DOWN")) == len(self.seen.details("TOUCH_CANCEL"))
        assert not self.seen.jumped

    def assert_same_input(self, plain):
        """`plain` is the outcome of the same script with no daemon."""
        assert self.change == 0
        assert self.seen.kinds == plain.seen.kinds, (self.seen, plain.seen)
        assert self.seen.buttons == plain.seen.buttons, (self.seen, plain.seen)


class Rig:
    def __init__(self, desktop, device):
        self.desktop = desktop
        self.device = device
        self.daemon = None
        self._wait_until_open(device.node)

    def attach(self, daemon, state="grabbed"):
        """Waits until the daemon has taken the device up, and the desktop any clone of it."""
        self.daemon = daemon
        daemon.expect_device(self.device, state)
        if state == "grabbed":
            self._wait_until_open(self.device.clone)
        return self

    def play_once(self, script, light=None, start=START):
        light = light or Light()
        light.level = start
        self.desktop.look()
        play(self.device, script)
        return Outcome(self.desktop.look(), light.level - start)

    def play(self, script, **options):
        return steadily(lambda: self.play_once(script, **options))

    def _wait_until_open(self, node):
        wait_for(lambda: self.desktop.has_open(node), f"libinput to open {node}")
        self.desktop.look()


def clone_rule():
    """The udev rule that gestured ships, pointed at the binary under test."""
    rule = JOB / "systemd/71-gestured-clone.rules"
    return udev_rule(rule.name, rule.read_text().replace("/usr/bin/gestured", str(GESTURED)))


def on_original(description, **properties):
    """Sets udev properties as a rule that matches a device's parent would: not on its clone."""
    match = f'KERNEL=="event*", ATTRS{{name}}=="{description.name}", ATTRS{{phys}}!="*gestured*"'
    values = ", ".join(f'ENV{{{key}}}="{value}"' for key, value in properties.items())
    return udev_rule("99-test.rules", f"{match}, {values}")
