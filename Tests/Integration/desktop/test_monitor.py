"""An external monitor, through the real ddcutil."""

from itertools import pairwise

import pytest
from evdev import ecodes as e

from harness import (
    BLUETOOTH_PAD,
    START,
    UP,
    Client,
    Device,
    Monitor,
    assert_dims,
    drag,
    perform,
    play,
    run,
    wait_for,
)


@pytest.fixture
def monitor(keep):
    return keep(Monitor())


def final_level(feed, name):
    def finals():
        return [x["value"] for x in feed.events("level") if x["final"] and x["name"] == name]

    return wait_for(finals, f"the final level of {name}")[-1]


def test_the_lid_moves_the_drag_to_the_monitor_and_back(
    monitor, switches, service, pad, start_agent, backlight, keep
):
    external = keep(Device(BLUETOOTH_PAD))
    service.journal.expect_device(external)
    feed = keep(Client(request=b"1 level status\n"))
    start_agent()
    switches.send([(e.EV_SW, e.SW_LID, 1)])
    service.journal.expect("backlight: ddc-DP-1")
    perform(external, UP)
    assert final_level(feed, "ddc-DP-1") == monitor.writes[-1][1] > 15
    assert backlight.level == START

    service.journal.take()
    switches.send([(e.EV_SW, e.SW_LID, 0)])
    service.journal.expect(r"backlight: acpi_video0 \(")
    written = monitor.writes
    assert_dims(external)
    assert monitor.writes == written


def test_a_monitor_that_rounds_follows_a_whole_drag(keep, service, pad, start_agent):
    monitor = keep(Monitor(step=5))
    service.configure('[backlight]\ndevice = "ddc-*"\n')
    feed = keep(Client(request=b"1 level\n"))
    start_agent()
    service.journal.expect("backlight: ddc-DP-1")
    play(pad, drag(0, -25, 4), tolerance=None)
    level = final_level(feed, "ddc-DP-1")
    assert level > 40
    assert monitor.writes[-1].level == level - level % 5
    assert "does not answer" not in service.journal.take()


def test_a_long_drag_spares_the_monitor_which_may_then_be_unplugged(
    monitor, service, pad, start_agent, backlight, keep
):
    service.configure('[backlight]\nscreens = "all"\n')
    feed = keep(Client(request=b"1 level member\n"))
    start_agent()
    service.journal.expect("backlight: acpi_video0 .*, ddc-DP-1")
    play(pad, drag(0, -35, 10), tolerance=None)
    level = final_level(feed, "ddc-DP-1")
    writes = monitor.writes
    print(f"{len(writes)} writes:", *(f"{b[0] - a[0]:.2f}s:{b[1]}" for a, b in pairwise(writes)))
    assert 5 < len(writes) <= 22
    assert level == writes[-1][1] > 60
    assert backlight.level == 100
    told = [x for x in feed.events("level") if x["name"] == "ddc-DP-1"]
    assert len(told) > 2 * len(writes)
    assert (
        "ok: backlight: acpi_video0 (firmware interface), ddc-DP-1"
        in run("gestured", "doctor", check=False).stdout
    )

    service.journal.take()
    monitor.replug()
    service.journal.expect(r"backlight: acpi_video0 \(firmware interface\)\n")
