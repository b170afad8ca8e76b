"""A user sets up their gestures in the real window, by keyboard, with one password prompt."""

import time
from pathlib import Path

import pytest

from harness import (
    NORMAL,
    Finger,
    Light,
    Script,
    SoundServer,
    drag,
    play,
    run,
    steadily,
    tap,
    wait_for,
)
from harness.live import OUT, Application, MusicPlayer, Screenshot, Typist, wait_until_calm
from harness.live.session import PATIENCE

pytestmark = pytest.mark.only_on("gnome", "plasma")

PASSWORD = "secret"
HIGH = 90
ENTRY = "[Desktop Entry]\nType=Application\nName={}\nExec={}\n"
LEFT, RIGHT = (drag(dx, 0, 0.25) for dx in (-30, 30))
FOUR_LEFT, FOUR_RIGHT = (drag(dx, 0, 0.25, fingers=4) for dx in (-30, 30))
PINCH = Script(
    *(
        Finger(65 + x, 40 + y).rest(0.02).move(-0.6 * x, -0.6 * y, 0.5)
        for x, y in ((-24, -16), (0, -26), (24, -16), (0, 26))
    )
)


class Window:
    """The settings window, and the user at it."""

    def __init__(self, session, typist, pad):
        self.session, self.typist, self.pad = session, typist, pad
        self.file = session.user.home / ".config/gestured/gestured.toml"

    def is_running(self, command):
        return self.session.user.run("pgrep", "--full", f"^{command}", check=False).returncode == 0

    def open(self):
        launcher = ("env", "GTK_A11Y=none", "GSK_RENDERER=cairo", "gestured-settings")
        # As from a launcher, it runs under the user's manager, where polkit finds the session.
        self.session.user.run("systemd-run", "--user", "--unit=window", "--collect", *launcher)
        wait_for(lambda: self.is_running("gestured watch"), "the window", PATIENCE, pause=1)
        time.sleep(2)
        wait_until_calm()

    def close(self):
        self.typist.chords("ctrl+w")
        wait_for(lambda: not self.is_running("gestured watch"), "the window to close", pause=1)

    def show(self, name):
        assert Screenshot(f"{self.session.name}-editor-{name}").pixels

    def wait_for_file(self, text):
        def has_text():
            return self.file.exists() and text in self.file.read_text()

        wait_for(has_text, f"{text!r} to be saved", 30, pause=0.5)
        wait_until_calm()

    def pick(self, key, name):
        if key:
            self.typist.chords(key)
        self.typist.text(name)
        self.typist.chords("enter")

    def begin(self, movement, action):
        """Starts a gesture, which is either made on the pad or picked by name."""
        self.typist.chords("alt+a")
        if isinstance(movement, str):
            self.pick("alt+g", movement)
        else:
            self.typist.chords("alt+m")
            wait_for(lambda: self.is_running("gestured learn"), "gestured learn", pause=0.3)
            self.show("learning")
            play(self.pad, movement, tolerance=None)
            wait_for(lambda: not self.is_running("gestured learn"), "the gesture", pause=0.3)
            wait_until_calm()
        self.pick("alt+a", action)

    def save(self, text, takes_swipe=False):
        self.show("draft")
        self.typist.chords("alt+s")
        if takes_swipe:
            self.show("conflict")
            self.typist.chords("alt+u")
        self.wait_for_file(text)


@pytest.fixture(scope="module")
def window(session, devices):
    run("usermod", "--append", "--groups=sudo", session.user.name)
    run("sh", "-c", f"echo {session.user.name}:{PASSWORD} | chpasswd")
    if session.name == "plasma":  # The image masks it, as no other test needs it.
        Path("/etc/systemd/user/plasma-polkit-agent.service").unlink()
        session.user.run("systemctl", "--user", "daemon-reload")
        session.user.run("systemctl", "--user", "start", "plasma-polkit-agent.service")
    entries = {"test.Marker": ("Marker", "touch /tmp/marked"), "test.Special": ("Special", "true")}
    for name, entry in entries.items():
        session.user.write(f".local/share/applications/{name}.desktop", ENTRY.format(*entry))
    with Typist() as typist:
        window = Window(session, typist, devices["pad"])
        yield window
        window.show("last")
    # After a failure, the open window and its file would make the later tests fail too.
    session.user.run("systemctl", "--user", "stop", "window", check=False)
    window.file.unlink(missing_ok=True)
    run("gestured", "allow-keys", "--revoke", session.user.name)


@pytest.fixture(scope="module")
def fall(session, history):
    def fall(device):
        session.start_from(HIGH)
        return HIGH - history.of_drag(device, drag(0, 12, 1))[-1]

    return fall


@pytest.fixture(scope="module")
def usual_falls(devices, fall):
    return {kind: fall(devices[kind]) for kind in ("pad", "screen")}


@pytest.fixture(scope="module")
def edited(session, window, usual_falls):
    typist = window.typist
    window.open()
    window.show("start")
    typist.chords("alt+s", "left", "left", "left")
    window.wait_for_file("travel = 140")
    typist.chords("alt+t", "left", "left", "left", "left")
    window.wait_for_file("travel = 300")
    typist.chords("alt+l", "ctrl+a")
    typist.text("0.2")
    typist.chords("enter")
    window.wait_for_file("min = 0.2")

    window.begin(drag(0, -30, 0.25, fingers=4), "volume")
    window.save('action = "volume"', takes_swipe=True)
    window.begin(RIGHT, "go back")
    window.save('action = "back"', takes_swipe=True)
    wait_for(lambda: window.is_running("/usr/bin/pkexec"), "the prompt", pause=0.5)
    time.sleep(3)
    wait_until_calm()
    window.show("password")
    window.pick(None, PASSWORD)
    wait_for(Path("/etc/gestured/allowed-keys").exists, "the consent", 60, pause=0.5)
    time.sleep(2)
    wait_until_calm()
    window.begin(LEFT, "go forward")
    window.save('action = "forward"', takes_swipe=True)
    window.begin("tap", "play")
    window.save('action = "play-pause"')
    window.begin("pinch in", "show the")
    window.save('action = "show-desktop"')
    window.begin("swipe left", "open an")
    window.pick(None, "marker")
    window.save("test.Marker.desktop", takes_swipe=True)
    window.begin("swipe left", "next track")
    window.pick("alt+l", "special")
    window.save('only_in = ["test.special"]', takes_swipe=True)
    window.begin("swipe right", "shortcut")
    window.show("shortcut")
    if session.name == "gnome":  # GNOME asks whether the window may see the desktop's shortcuts.
        typist.chords("enter")
    typist.chords("ctrl+alt+t")
    window.save('keys = "ctrl+alt+t"', takes_swipe=True)
    window.show("list")
    window.close()
    (OUT / f"{session.name}-gestured.toml").write_text(window.file.read_text())


def test_there_was_one_prompt_and_no_error(session, edited):
    journal = run("journalctl", "--boot", "--output=cat").stdout
    assert journal.count("Executing command [USER=root]") == 1
    log = run("journalctl", "--boot", "--output=cat", "_SYSTEMD_USER_UNIT=window.service").stdout
    assert "JS ERROR" not in log and "CRITICAL" not in log, log
    assert session.user.run("gestured", "config", "get", "backlight.min").stdout == "0.2\n"


def test_each_device_has_its_own_slower_drag(edited, devices, fall, usual_falls):
    shares = {kind: fall(devices[kind]) / usual for kind, usual in usual_falls.items()}
    print(shares)
    # The pad's 60 mm became 140, and the screen's 80 became 300. The curve is not quite straight.
    assert 0.2 < shares["screen"] < 0.38 < shares["pad"] < 0.55


def test_four_fingers_set_the_volume(session, edited, pad, keep):
    server, level = keep(SoundServer(session.user)), Light().level

    def turns_down():
        before = server.volumes()[0]
        play(pad, drag(0, 15, 0.5, fingers=4), tolerance=None)
        wait_until_calm()
        return server.volumes()[0] < before - 0.1 * NORMAL

    # The agent connects to a new sound server at the next touch.
    wait_for(turns_down, "the volume to fall", 60, pause=5)
    assert Light().level == level


def test_the_other_gestures_act(session, edited, pad, keep):
    def perform(script):
        play(pad, script, tolerance=None)
        wait_until_calm()

    marker, player = Path("/tmp/marked"), keep(MusicPlayer(session))
    plain = keep(Application(session, variables=["TELL_KEYS=1"]))
    for script in RIGHT, LEFT, FOUR_RIGHT:
        perform(script)
    assert plain.events() == ["key-alt+Left", "key-alt+Right", "key-ctrl+alt+t"]
    steadily(lambda: play(pad, tap(4), tolerance=0.06))
    wait_for(lambda: player.is_playing, "the music", pause=0.5)
    perform(FOUR_LEFT)
    wait_for(marker.exists, "the application", pause=0.5)
    assert player.track == "one"

    marker.unlink()
    special = keep(Application(session, "test.Special"))
    perform(FOUR_LEFT)
    wait_for(lambda: player.track == "two", "the next track", pause=0.5)
    assert not marker.exists()
    perform(PINCH)
    wait_for(lambda: not special.is_shown and not plain.is_shown, "the desktop", pause=1)
    perform(PINCH)
    special.wait_until_shown()


def test_a_reset_can_be_undone_and_brings_the_usual_drag_back(
    window, edited, pad, fall, usual_falls
):
    text = window.file.read_text()
    window.open()
    for key, expected in ("alt+e", ""), ("ctrl+z", text), ("alt+e", ""):
        window.typist.chords(key)
        wait_for(lambda: window.file.read_text() == expected, "the file", pause=0.5)  # noqa: B023
    window.close()
    assert window.file.with_suffix(".toml.old").read_text() == text
    assert fall(pad) == pytest.approx(usual_falls["pad"], abs=3)
