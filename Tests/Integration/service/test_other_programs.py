"""Programs that read the original pad keep working, or `doctor` names them."""

import json
import os
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import evdev
import pytest

from harness import (
    CLICKPAD,
    KEYBOARD,
    LISTENING,
    Device,
    Login,
    Program,
    assert_dims,
    run,
    wait_for,
)

NUMBER_PAD = replace(CLICKPAD, name="ASUE140D:00 04F3:31B9 Touchpad")
DRIVER_FILE = Path("/etc/modules-load.d/i2c-dev-asus-numberpad-driver.conf")
# Like the real one, it has a child read one device, and its own process is named after Python.
GESTURE_READER = """#!/usr/bin/env python3
import os, subprocess, sys
tied = ["setpriv", "--pdeathsig", "KILL"]
subprocess.run([*tied, "stdbuf", "-oL", "libinput", "debug-events", "--device", sys.argv[1]])
"""
HOLDER = "import sys, time; f = [open(x) for x in sys.argv[1:]]; print('open', flush=True); time.sleep(99)"


@pytest.fixture
def driver_file():
    yield DRIVER_FILE
    DRIVER_FILE.unlink(missing_ok=True)


def findings(runner=run):
    printed = runner("gestured", "doctor", "--json", check=False).stdout
    print(printed)
    return [json.loads(line) for line in printed.splitlines()]


def rivals(runner=run):
    return [x for x in findings(runner) if x["topic"] == "rivals"]


def reaches_a_reader_of_the_original(pad):
    with closing(evdev.InputDevice(pad.node)) as reader:
        assert_dims(pad)
        return reader.read_one() is not None


def test_only_the_number_pad_is_left_to_its_driver_unless_suppress_is_true(
    service, keep, driver_file
):
    driver_file.touch()
    number_pad, other = keep(Device(NUMBER_PAD)), keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(other)
    assert reaches_a_reader_of_the_original(number_pad)
    assert not reaches_a_reader_of_the_original(other)
    assert f"({number_pad.event}): ready" not in service.journal.log
    [choice] = [x for x in findings() if x.get("device") == number_pad.node]
    assert choice["level"] == "note" and str(driver_file) in choice["text"]

    service.configure("[input]\nsuppress = true\n")
    service.journal.expect_device(number_pad)
    assert not reaches_a_reader_of_the_original(number_pad)
    [loss] = rivals()
    assert 'set suppress = "auto"' in loss["text"]


def test_a_driver_that_is_installed_or_removed_later_is_noticed(service, keep, driver_file):
    pad = keep(Device(NUMBER_PAD))
    service.start()
    service.journal.expect_device(pad)
    driver_file.touch()
    with Device(KEYBOARD):  # The driver makes a keyboard when it starts.
        service.journal.expect_device(pad, LISTENING)
        assert reaches_a_reader_of_the_original(pad) and pad.clone is None
    driver_file.unlink()
    run("udevadm", "trigger", "--sysname-match=uinput")  # As its script does last.
    service.journal.expect_device(pad)


def test_doctor_names_each_program_that_reads_only_the_original(pad, desktop, keep, tmp_path):
    def start(name, text, *nodes):
        script = tmp_path / name
        script.write_text(text)
        return keep(Program(sys.executable, script, *nodes))

    desktop.wait_until_open(pad)
    start("both.py", HOLDER, pad.node, pad.clone).expect("open")
    assert [x["level"] for x in rivals()] == ["ok"]

    start("mine.py", HOLDER, pad.node).expect("open")
    gestures = start("libinput-gestures", GESTURE_READER, pad.node)
    gestures.expect("DEVICE_ADDED")
    found = {x["text"].split()[0]: x for x in rivals()}
    assert found.keys() == {"mine.py", "libinput-gestures"}
    assert pad.clone in found["mine.py"]["fix"]
    assert "device all" in found["libinput-gestures"]["fix"]
    assert f"process {gestures.pid})" in found["libinput-gestures"]["text"]


def test_a_user_learns_of_their_own_programs_and_of_what_they_cannot_see(pad, keep):
    user = keep(Login("seated", terminal=1))
    keep(Program(sys.executable, "-c", HOLDER, pad.node)).expect("open")
    [unseen] = rivals(user.run)
    assert unseen["level"] == "ok" and "sudo gestured doctor" in unseen["text"]

    # The user's program inherits the device, as if the user were in the group `input`.
    descriptor = os.open(pad.node, os.O_RDONLY)
    try:
        sleeper = keep(user.start("sleep", "99", pass_fds=[descriptor]))
    finally:
        os.close(descriptor)
    wait_for(lambda: pad.node in sleeper.open_files, "the program to start")
    [seen] = rivals(user.run)
    assert seen["level"] == "problem" and seen["text"].startswith("sleep (process")
