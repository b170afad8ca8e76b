"""What gestured and the desktop say of themselves. The files are kept for the mocks' sake."""

import pytest
from gi.repository import GLib

from harness.live import OUT


def test_doctor_finds_a_working_setup(session, devices):
    doctor = session.user.run("gestured", "doctor", check=False)
    (OUT / f"{session.name}-doctor.txt").write_text(doctor.stdout + doctor.stderr)
    assert doctor.returncode == 0, doctor.stdout


@pytest.mark.only_on("gnome", "plasma")
def test_the_desktop_describes_its_interfaces(session):
    described = []
    for name, path in session.interfaces:
        try:
            xml = session.call(name, path, "org.freedesktop.DBus.Introspectable.Introspect")
        except GLib.Error:
            continue  # Not in this version.
        (OUT / f"{session.name}{path.replace('/', '-')}.xml").write_text(xml)
        described.append(xml)
    assert any("Brightness" in xml for xml in described)
