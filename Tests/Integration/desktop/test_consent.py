"""A user's own gestures press keys only with an administrator's consent, and never some chords."""

import shutil
from pathlib import Path

import pytest

from harness import SOCKET, Login, Rig, drag, run, virtual_keyboard, wait_for

RECORD = Path("/etc/gestured/allowed-keys")
SWIPE = drag(-30, 0, 0.3, fingers=4)
CTRL_F5 = ["+KEY_LEFTCTRL", "+KEY_F5", "-KEY_F5", "-KEY_LEFTCTRL"]


@pytest.fixture(scope="module")
def seated():
    with Login("seated", terminal=1, session_type="wayland") as login:
        yield login


@pytest.fixture(autouse=True)
def nobody_allowed():
    yield
    RECORD.unlink(missing_ok=True)


@pytest.fixture
def swipe(service, pad, desktop):
    """Returns the keys that a swipe of four fingers presses."""
    rig = Rig(desktop, pad)

    def swipe():
        if node := virtual_keyboard():
            wait_for(lambda: desktop.has_open(node), "libinput to open the virtual keyboard")
        return rig.play(SWIPE).seen.keys

    return swipe


def bind(login, keys):
    """Starts a client of the user's own that binds the swipe, with no agent to check the keys."""
    script = shutil.copy(Path(__file__).with_name("binding_client.py"), login.home)
    client = login.start("python3", "-IS", script, SOCKET, keys)
    client.expect('"event":"verdict".*\n')
    return client


def test_a_file_with_keys_loads_and_acts_only_between_consent_and_its_end(
    service, user, start_agent, swipe
):
    table = '{ type = "swipe", fingers = 4, direction = "left", action = "keys", keys = "ctrl+F5" }'
    user.run("gestured", "config", "set", "gesture.mine", table)
    start_agent()
    service.journal.expect("mine is inactive: .*gestured allow-keys")
    assert "run gestured allow-keys" in user.run("gestured", "check").stdout
    assert swipe() == [] and not virtual_keyboard()
    assert user.run("gestured", "allow-keys", check=False).returncode != 0
    assert not RECORD.exists()

    run("sh", "-c", "umask 077 && gestured allow-keys seated")
    assert (RECORD.owner(), RECORD.stat().st_mode & 0o777) == ("root", 0o644)
    wait_for(virtual_keyboard, "the virtual keyboard")
    assert swipe() == CTRL_F5
    user.set_locked(True)
    assert swipe() == []
    user.set_locked(False)

    run("gestured", "allow-keys", "--revoke", "seated")
    wait_for(lambda: not virtual_keyboard(), "the virtual keyboard to go")
    assert swipe() == []


def test_a_client_gains_no_key_from_another_users_consent(service, user, swipe):
    run("gestured", "allow-keys", "nobody")
    with bind(user, "ctrl+F5") as client:
        assert '"accepted":true' in client.log
        assert swipe() == [] and not virtual_keyboard()


def test_an_allowed_client_cannot_press_a_forbidden_chord(service, user, swipe):
    run("gestured", "allow-keys", "seated")
    with bind(user, "ctrl+F5"):
        wait_for(virtual_keyboard, "the virtual keyboard")
        assert swipe() == CTRL_F5
    for keys in "ctrl+alt+F2", "ctrl+alt+Delete", "alt+KEY_SYSRQ", "KEY_SLEEP":
        with bind(user, keys) as client:
            assert '"accepted":false' in client.log
            assert swipe() == [] and not virtual_keyboard()


def test_a_new_account_does_not_inherit_consent_with_its_id(service, swipe):
    run("useradd", "--uid=4321", "leaver")
    run("gestured", "allow-keys", "leaver")
    run("userdel", "leaver")
    run("useradd", "--uid=4321", "--create-home", "newcomer")
    with Login("newcomer", terminal=2, session_type="wayland") as newcomer:
        newcomer.activate()
        with bind(newcomer, "ctrl+F5"):
            service.journal.expect("mine is inactive: .*gestured allow-keys")
            assert swipe() == [] and not virtual_keyboard()


def test_an_allowed_user_presses_nothing_on_a_text_console(service, swipe):
    with Login("second", terminal=2) as second:
        second.activate()
        run("gestured", "allow-keys", "second")
        with bind(second, "alt+F1"):
            service.journal.expect("mine is inactive: .*graphical")
            assert swipe() == [] and not virtual_keyboard()


def test_a_pause_outlasts_a_restart_of_the_service(service, user, start_agent):
    service.start()
    start_agent()
    user.run("gestured", "pause", "1h")
    service.journal.expect("paused: on request")
    service.journal.take()
    run("systemctl", "restart", "gestured.service")
    service.journal.expect("paused: on request")
