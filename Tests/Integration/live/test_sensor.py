"""GNOME's automatic brightness, with a mock of iio-sensor-proxy."""

import time
from pathlib import Path

import pytest

from harness import Program, drag, run, wait_for

NAME = "net.hadess.SensorProxy"
SENSOR = (NAME, "/net/hadess/SensorProxy")
POLICY = f"""<busconfig>
  <policy user="root"><allow own="{NAME}"/></policy>
  <policy context="default"><allow send_destination="{NAME}"/></policy>
</busconfig>"""


@pytest.fixture
def sensor(session, keep):
    setting = ("org.gnome.settings-daemon.plugins.power", "ambient-enabled")
    session.start_from(50)
    session.user.run("gsettings", "set", *setting, "true")
    policy = Path("/etc/dbus-1/system.d/sensor.conf")
    policy.parent.mkdir(parents=True, exist_ok=True)
    policy.write_text(POLICY)
    run("systemctl", "reload", "dbus.service")
    keep(
        Program(
            "python3", "-m", "dbusmock", "--template", Path(__file__).with_name("light_sensor.py")
        )
    )
    wait_for(lambda: not run("busctl", "status", NAME, check=False).returncode, NAME, 60, pause=1)
    time.sleep(2)  # GNOME claims it.
    yield
    session.user.run("gsettings", "set", *setting, "false")  # Or the last reading would stay.


def read_steady_light():
    for lux in (300, 301) * 5:
        run("busctl", "set-property", *SENSOR, NAME, "LightLevel", "d", str(lux))
        time.sleep(0.5)


@pytest.mark.only_on("gnome")
def test_automatic_brightness_keeps_a_drag(pad, history, sensor):
    history.of(read_steady_light)
    dragged = history.of_drag(pad, drag(0, 12, 1))
    later = history.of(read_steady_light)
    assert dragged == sorted(dragged, reverse=True), "a step against the drag"
    assert dragged[-1] < dragged[0] - 10
    assert abs(later[-1] - dragged[-1]) <= 3
