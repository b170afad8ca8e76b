"""Usage: check.py upgrade|boot. Checks that a user's settings and pad outlast each."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import (
    CLICKPAD,
    CONFIG,
    JOB,
    PACKAGE,
    POINT,
    Desktop,
    Device,
    Login,
    assert_points,
    drag,
    level_after,
    play,
    run,
    systemd_ignoring_backlights,
    wait_for,
)

SETTINGS = Path("/home/owner/.config/gestured")
MARKER = Path("/home/owner/marked")
CEILING = 80
FILES = {
    SETTINGS / "gestured.toml": "# Down is brighter.\n[gesture.brightness]\ninvert = true\n",
    SETTINGS / "agent.toml": f'[command.mark]\nrun = ["touch", "{MARKER}"]\n',
}
SWIPE = '\n[gesture.mark]\ntype = "swipe"\nfingers = 4\ndirection = "right"\naction = "command"\n'


def log_in() -> Login:
    user = Login("owner", terminal=1, shell="env DISPLAY=:9 sleep infinity")
    user.activate()
    return user


def assert_settings_hold(pad: Device, desktop: Desktop) -> None:
    """The direction is the personal file's, the ceiling and the swipe are the system's, and the
    swipe's command is agent.toml's.
    """
    wait_for(lambda: pad.clone, "the clone", 60)
    desktop.wait_until_open(pad)
    wait_for(lambda: level_after(pad, drag(0, 40, 0.5)) == CEILING, "the settings", 30, pause=2)
    MARKER.unlink(missing_ok=True)
    play(pad, drag(30, 0, 0.3, fingers=4), tolerance=None)
    wait_for(MARKER.exists, "the command")
    assert_points(pad, desktop)


def upgrade_while_pointing(pad: Device, desktop: Desktop) -> None:
    """Keeps the edited config, which is the default answer to dpkg's question."""
    strokes = []
    with ThreadPoolExecutor() as pool:
        upgraded = pool.submit(run, "dpkg", "--install", "--force-confold", PACKAGE)
        while not upgraded.done():
            play(pad, POINT, tolerance=None)
            strokes.append(desktop.look())
        upgraded.result()
    moved = sum("POINTER_MOTION" in seen.kinds for seen in strokes)
    print(f"During the upgrade, {moved} of {len(strokes)} strokes moved the pointer.")
    # A touch that is down when the old service stops ends there, because its clone goes away.
    for index, seen in enumerate(strokes):
        assert "POINTER_MOTION" in seen.kinds or "DEVICE_REMOVED" in seen.text, (index, seen.text)
    assert not any(seen.buttons for seen in strokes), "a stray click"


def upgrade() -> None:
    with Device(CLICKPAD) as pad, Desktop() as desktop, systemd_ignoring_backlights():
        run("dpkg", "--install", JOB / "files/old.deb")
        files = FILES | {
            CONFIG: CONFIG.read_text().replace("max = 100", f"max = {CEILING}") + SWIPE
        }
        user = log_in()
        user.run("mkdir", SETTINGS)
        for file, text in files.items():
            file.write_text(text)
        user.run("systemctl", "--user", "start", "gestured-agent")
        assert_settings_hold(pad, desktop)
        old_version, old_agent = run("gestured", "--version").stdout.strip(), user.agent_pid

        upgrade_while_pointing(pad, desktop)
        wait_for(lambda: user.agent_pid not in (0, old_agent), "the new agent", 60, pause=1)
        assert_settings_hold(pad, desktop)
        assert {file: file.read_text() for file in files} == files
        print(
            f"The settings of {old_version} hold in {run('gestured', '--version').stdout}", end=""
        )


def boot() -> None:
    with Device(CLICKPAD, settle=False) as pad:
        udev = run("systemctl", "is-active", "systemd-udevd.service", check=False)
        assert udev.returncode, "udev started before the pad was made"
        run("systemd-notify", "--ready")
        while run("systemctl", "is-active", "multi-user.target", check=False).returncode:
            time.sleep(1)
        with Desktop() as desktop, systemd_ignoring_backlights():
            log_in().run("systemctl", "--user", "start", "gestured-agent")
            assert_settings_hold(pad, desktop)
        print("After a boot with the pad present, the settings hold and the pad points.")


if __name__ == "__main__":
    {"upgrade": upgrade, "boot": boot}[sys.argv[1]]()
