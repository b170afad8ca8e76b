"""The package is installed while the user is logged in, and works with no new login.

These tests need a desktop that has never seen the package, so they run only with `--install`.
"""

import os
import time
from dataclasses import replace

import pytest
from evdev import ecodes as e

from harness import CLICKPAD, KEYBOARD, Device, Light, drag, install, play, run, wait_for
from harness.live import OUT, SESSIONS, Application, Screenshot, wait_until_calm

pytestmark = pytest.mark.only_on("gnome", "plasma", "xfce")

NOTIFY = "interface=org.freedesktop.Notifications,member=Notify"


@pytest.fixture(scope="module")
def user_session(request):
    if request.session.items[0].path != request.path:
        pytest.skip("the package was installed before the login")
    session = SESSIONS[os.environ["LIVE_DESKTOP"]]()
    try:
        session.log_in()
        session.wait_until_ready(has_agent=False)
        session.reset_view()
        yield session
    finally:
        journal = run("journalctl", "--boot", "--output=short-monotonic", "--no-hostname")
        (OUT / f"{session.name}-install-journal.txt").write_text(journal.stdout)


@pytest.fixture(scope="module")
def pad(user_session):
    """A pad that the desktop had before the install."""
    with Device(CLICKPAD) as pad:
        wait_until_calm()
        # The user's service manager need not know the display, though Debian's X session tells it.
        if user_session.name == "xfce":
            user_session.user.run(
                "systemctl", "--user", "unset-environment", "DISPLAY", "XAUTHORITY"
            )
        install()
        wait_for(lambda: pad.clone and user_session.user.agent_pid, "the agent", 60, pause=1)
        time.sleep(2)
        wait_until_calm()
        yield pad


def dims(pad, fingers):
    before = Light().level
    play(pad, drag(0, 8, 0.5, fingers=fingers), tolerance=None)
    time.sleep(1)
    wait_until_calm()
    return Light().level < before


@pytest.mark.only_on("gnome")
def test_gnome_asks_once_for_a_login_if_its_keys_cannot_follow(user_session, pad, keep, history):
    keys = replace(KEYBOARD, codes=KEYBOARD.codes | {(e.EV_KEY, e.KEY_BRIGHTNESSDOWN)})
    keyboard = keep(Device(keys))
    user_session.start_from(74)
    monitor = keep(user_session.user.start("busctl", "--user", "monitor", f"--match={NOTIFY}"))
    monitor.expect("Monitoring")
    assert dims(pad, 3) and dims(pad, 3)
    assert Screenshot("gnome-install-notice").pixels
    dragged = Light().level
    pressed = history.of(lambda: keyboard.press(e.KEY_BRIGHTNESSDOWN))[-1]
    print(f"dragged from 74 to {dragged}, and the key went to {pressed}")
    # The shell has each notification passed on to it by a helper, which is not counted here.
    notices = monitor.log.count("Destination=org.freedesktop.Notifications ")
    assert notices == (0 if dragged - pressed in user_session.key_steps else 1), monitor.log


@pytest.mark.only_on("plasma", "xfce")
def test_one_indicator_shows_the_level(user_session, pad):
    with Application(user_session) as application:
        before = Screenshot(f"{user_session.name}-install-before")
        assert before.pixels
        frames = drag(0, 12, 6).frames(pad.description)
        split = len(frames) * 3 // 4
        play(pad, frames[:split], tail=0, tolerance=None)
        during = Screenshot(f"{user_session.name}-install-indicator")
        play(pad, frames[split:], tolerance=None)
        assert len(during.patches_over(before, application.colour)) == 1


def test_personal_settings_apply(user_session, pad):
    user_session.start_from(80)
    with user_session.personal_settings("[gesture.brightness]\nfingers = 4\n"):
        assert dims(pad, 4) and not dims(pad, 3)
    user_session.reset_view()


def test_an_upgrade_restarts_the_agent(user_session, pad):
    old = user_session.user.agent_pid
    install()
    wait_for(lambda: user_session.user.agent_pid not in (0, old), "the new agent", 60, pause=1)
