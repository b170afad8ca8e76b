"""The desktops have the interfaces that the mocks have, and an old SwayOSD is passed over."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import drag, perform, run, wait_for

pytestmark = pytest.mark.only_on("gnome", "plasma", "sway", "hyprland", "xorg")

INTERFACES = Path(__file__).parents[1] / "desktop/interfaces.txt"


def describe(member):
    """Its kind, signature and result, as interfaces.txt has them."""
    results = "".join(x.get("type") for x in member.findall("arg[@direction='out']"))
    takes = "".join(x.get("type") for x in member.findall("arg") if x.get("direction") != "out")
    if member.tag == "signal":
        takes, results = takes + results, ""
    return [member.tag, member.get("type") or takes or "-", results or "-"]


def test_the_desktop_has_the_interfaces_of_the_mocks(session):
    def introspect(service, path):
        method = "org.freedesktop.DBus.Introspectable.Introspect"
        return ElementTree.fromstring(session.call(service, path, method))

    mine = {session.name, session.name + session.version.split(".")[0]}
    if session.name not in ("gnome", "plasma"):
        mine = {"any"}
        session.user.run("notify-send", "--expire-time=1", "This starts the notification daemon.")
    lines = [line.split() for line in INTERFACES.read_text().splitlines()]
    wanted = [line[1:] for line in lines if line and line[0] in mine]
    assert wanted
    for service, path, interface, name, *description in wanted:
        if path.endswith("/*"):
            path = path[:-1] + introspect(service, path[:-2]).find("node").get("name")
        members = introspect(service, path).findall(f"*[@name='{interface}']/*[@name='{name}']")
        assert description in map(describe, members), f"{interface}.{name}"


@pytest.mark.only_on("sway")
def test_debian_13s_swayosd_gives_way_to_a_notification(session, pad, keep):
    keep(session.user.start("swayosd-server"))
    wait_for(lambda: session.is_owned("org.erikreider.swayosd-server"), "SwayOSD", 100, pause=1)
    session.start_from(80)
    perform(pad, drag(0, 10))
    warning = '--grep="swayosd" failed, so "notification" takes its place'
    wait_for(lambda: not run("journalctl", warning, check=False).returncode, "the warning", pause=1)
