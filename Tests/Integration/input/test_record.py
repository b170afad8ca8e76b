"""What the three recorders capture replays alike, and a keyboard is never recorded."""

import json
import signal
from dataclasses import replace

import pytest

from harness import (
    CLICKPAD,
    GESTURED,
    KEYBOARD,
    LOOSE,
    SCREEN_WITH_KEYS,
    START,
    Daemon,
    Device,
    Program,
    drag,
    play,
    run,
    steadily,
    wait_for,
)

# Slow, so that the recorders keep up and evemu-play's loose timing does not matter.
SLOW_DRAG = drag(0, -12, 0.6)


def record(path, *command):
    """Returns the recorder once it has printed the device's axes, and so has it open."""
    with path.open("w") as file:
        recorder = Program("stdbuf", "-oL", *command, stdout=file)
    wait_for(lambda: any(mark in path.read_text() for mark in ("\nA: ", "events:")), str(command))
    return recorder


def capture(description, recorders):
    with Device(description) as device:
        running = [record(path, *command, device.node) for path, command in recorders.items()]
        try:
            play(device, SLOW_DRAG, tolerance=LOOSE)
        finally:
            for recorder in running:
                recorder.process.send_signal(signal.SIGINT)
                recorder.process.wait()


def summary(path):
    return json.loads(run(GESTURED, "replay", "--json", path).stdout.splitlines()[-1])


def refusal(*arguments):
    return run(GESTURED, "record", *arguments, check=False)


@pytest.mark.parametrize("description", [CLICKPAD, SCREEN_WITH_KEYS], ids=["clickpad", "screen"])
def test_three_recorders_replay_to_one_result(description, tmp_path):
    recorders = {
        tmp_path / "gestured.evemu": (GESTURED, "record"),
        tmp_path / "evemu.evemu": ("evemu-record",),
        tmp_path / "libinput.yml": ("libinput", "record"),
    }
    steadily(lambda: capture(description, recorders))
    ours, evemu, libinput = map(summary, recorders)
    assert ours["claimed"] == 1
    assert ours["brightness_end"] > ours["brightness_start"]
    assert ours == evemu == libinput


def test_evemu_recreates_and_plays_our_recording(keep, backlight, tmp_path):
    path = tmp_path / "drag.evemu"
    steadily(lambda: capture(CLICKPAD, {path: (GESTURED, "record")}))
    daemon = keep(Daemon())
    node = keep(Program("stdbuf", "-oL", "evemu-device", path)).expect(r"/dev/input/event\d+\n")[0]
    daemon.expect(f"{CLICKPAD.name}.*ready")
    with path.open() as recording:
        run("evemu-play", node.strip(), stdin=recording)
    assert wait_for(lambda: backlight.level > START, "the drag to dim")


@pytest.mark.parametrize(
    "description",
    [KEYBOARD, replace(CLICKPAD, codes=CLICKPAD.codes | KEYBOARD.codes)],
    ids=["keyboard", "pad-with-keys"],
)
def test_keyboard_is_never_recorded(keep, description):
    device = keep(Device(description))
    for result in (refusal(device.node), refusal()):
        assert result.returncode > 0
        assert result.stdout == ""


def test_record_says_when_the_daemon_holds_the_device(start):
    result = refusal(start().device.node)
    assert result.returncode == 69
    assert "gestured" in result.stderr
