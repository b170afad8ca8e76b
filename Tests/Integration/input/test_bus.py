"""The daemon follows logind, and nobody who only poses as logind."""

import pytest

from harness import UP, Client, Mock, empty_system_bus, play_half, wait_for

LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")


@pytest.fixture
def bus(keep, tmp_path):
    return keep(empty_system_bus(tmp_path / "bus"))


def test_only_logind_announces_sleep(bus, start, keep):
    def last_phase(announce):
        with Client(request=b"1 gesture\n") as client:
            client.expect("hello")
            finish = play_half(rig.device, UP)
            client.expect("gesture", phase="began")
            announce()
            bus.ping(rig.daemon)
            finish()

            def ending():
                phases = (event["phase"] for event in client.events("gesture"))
                return next((x for x in phases if x in ("ended", "cancelled")), None)

            return wait_for(ending, "the gesture to end")

    logind = keep(Mock(bus, *LOGIND))
    rig = start(**bus.identity)
    false_signal = (*LOGIND[1:], "PrepareForSleep", "b", "true")
    assert last_phase(lambda: bus.signal(rig.daemon, *false_signal)) == "ended"
    assert last_phase(lambda: logind.emit("PrepareForSleep", "b", "true")) == "cancelled"
