"""The daemon follows logind and the accelerometer, and nobody who only poses as them."""

import signal

import pytest

from harness import TOUCHSCREEN, UP, Client, Mock, drag, empty_system_bus, play_half, wait_for

LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
PROXY = ("net.hadess.SensorProxy", "/net/hadess/SensorProxy", "net.hadess.SensorProxy")
ORIENTATION = "AccelerometerOrientation"
LEFT = drag(-15, 0, 0.3)
CHANGED = ("org.freedesktop.DBus.Properties", "PropertiesChanged", "sa{sv}as", PROXY[2], "1")


@pytest.fixture
def bus(keep, tmp_path):
    return keep(empty_system_bus(tmp_path / "bus"))


@pytest.fixture
def accelerometer(bus, keep):
    mock = keep(Mock(bus, *PROXY))
    # The answer while no desktop has claimed the sensor.
    mock.add_property(ORIENTATION, "s undefined")
    return mock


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


def test_only_the_accelerometer_turns_the_drag(bus, accelerometer, start):
    rig = start(TOUCHSCREEN, **bus.identity)
    bus.busctl("set-property", *PROXY, ORIENTATION, "s", "left-up")
    bus.ping(rig.daemon)
    assert rig.play(LEFT).change > 0
    assert rig.play(UP).change == 0

    # The daemon asks again at each touch, and a true answer would hide the false signal's effect.
    accelerometer.process.send_signal(signal.SIGSTOP)
    try:
        bus.signal(rig.daemon, PROXY[1], *CHANGED, ORIENTATION, "s", "normal", "0")
        assert rig.play(LEFT).change > 0
    finally:
        accelerometer.process.send_signal(signal.SIGCONT)
