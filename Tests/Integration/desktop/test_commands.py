"""Commands: who runs them, when they are held back, and that names stay text."""

import dataclasses
import json
import signal
from pathlib import Path

import pytest

from harness import (
    CLICKPAD,
    CONFIG,
    FORWARDING,
    Client,
    Device,
    Program,
    Rig,
    Usage,
    assert_dims,
    drag,
    perform,
    run,
    wait_for,
)

SWIPE = drag(0, -40, 0.2, fingers=4)
BINDING = '[gesture.mine]\ntype = "swipe"\nfingers = 4\ndirection = "up"\n'
COMMAND = BINDING + 'action = "command"\n'
NAMES = {
    "printable": "$(touch x) `touch x`; touch x \"b\" 'c' \\ %s %n {}",
    "control": 'a\nREMOVE_CMD=touch /x\n<0>forged\r{"event":"forged"}\x1b[2J\x1b]0;t\x07\x9b31m',
}


@pytest.fixture
def output(user):
    """A shell would make something else of its name."""
    file = user.home / "$HOME; *"
    file.unlink(missing_ok=True)
    return file


def running(*command):
    return f"[command.mine]\nrun = {json.dumps(command)}\n"


def recording(output):
    """A command that adds its user and its environment to the file, as one line."""
    script = "import json, os, sys; print(json.dumps([os.getuid(), dict(os.environ)]), file="
    return running("python3", "-ISc", script + "open(sys.argv[1], 'a'))", str(output))


def runs(output):
    lines = output.read_text().split("\n")[:-1] if output.exists() else []
    return [json.loads(line) for line in lines]


def reaches_the_desktop(pad, desktop):
    return "GESTURE_SWIPE_BEGIN" in Rig(desktop, pad).play(SWIPE).seen.kinds


def swipe_and_wait(pad, output):
    before = len(runs(output))
    perform(pad, SWIPE)
    return wait_for(lambda: runs(output)[before:], "the command")[-1]


def test_a_command_runs_as_the_user_with_no_shell_and_is_reaped(
    service, user, pad, start_agent, output
):
    service.configure(COMMAND)
    agent = start_agent(recording(output))
    uid, environment = swipe_and_wait(pad, output)
    assert uid == user.uid
    assert environment["GESTURED_GESTURE"] == "mine"
    assert environment["GESTURED_DEVICE"] == pad.name
    assert {"GESTURED_PHASE", "GESTURED_AMOUNT"} <= environment.keys()
    wait_for(lambda: not Usage(agent.pid).children, "the command to be reaped")
    assert Usage(service.pid).children == []


def test_a_program_has_a_scope_and_outlives_the_agent(service, user, pad, agent_config, output):
    service.configure(COMMAND)
    words = ["$HOME", "${HOME}", "$$", "%h", "%%"]
    script = 'echo $$ >"$0"; sleep 600; :'
    agent_config.write_text(running("sh", "-c", script, str(output), *words))
    user.run("systemctl", "--user", "start", "gestured-agent")
    try:
        wait_for(lambda: "no agent" not in run("gestured", "describe").stdout, "the agent")
        program = swipe_and_wait(pad, output)
        scope, process = f"gestured-command-{program}.scope", Path(f"/proc/{program}")
        place = f"/app.slice/{scope}\n"
        wait_for(lambda: (process / "cgroup").read_text().endswith(place), "the scope")
    finally:
        user.run("systemctl", "--user", "stop", "gestured-agent")
    assert run("ps", "-o", "state=", str(program)).stdout == "S\n"
    assert (process / "cmdline").read_text().split("\0")[4:-1] == words
    user.run("systemctl", "--user", "stop", scope)
    wait_for(lambda: not process.exists(), "the program to end with its scope")


def test_a_command_that_cannot_start_is_logged(service, pad, start_agent):
    service.configure(COMMAND)
    agent = start_agent(running("no-such-program"))
    perform(pad, SWIPE)
    agent.expect("cannot run no-such-program")


def test_with_only_commands_the_clone_outlives_the_agent(service, keep, desktop, start_agent):
    CONFIG.write_text(COMMAND + "[gesture.brightness]\nenabled = false\n")
    pad = keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(pad, "left alone: no agent")
    identities = set()
    for _ in range(2):
        with start_agent(running("true")):
            service.journal.expect_device(pad)
            identities.add(pad.clone_identity)
            assert not reaches_the_desktop(pad, desktop)
        service.journal.expect_device(pad, f"{FORWARDING}: no agent")
        service.journal.take()
        assert reaches_the_desktop(pad, desktop)
    assert identities == {pad.clone_identity}


def test_a_lock_holds_back_commands_but_not_brightness(
    service, user, pad, desktop, start_agent, output
):
    service.configure(COMMAND)
    start_agent(recording(output))
    user.set_locked(True)
    wait_for(lambda: reaches_the_desktop(pad, desktop), "the lock to be noticed")
    with Client(request=b"1 action level\n") as client:
        client.expect("hello")
        perform(pad, SWIPE)
        assert_dims(pad)
        client.expect("level", final=True)
        assert client.events("command") == []

    user.set_locked(False)
    wait_for(lambda: not reaches_the_desktop(pad, desktop), "the unlock to be noticed")
    swipe_and_wait(pad, output)


def test_a_command_starts_with_no_signal_ignored(service, user, pad, keep, agent_config, output):
    service.configure(COMMAND)
    agent_config.write_text(running("cp", "/proc/self/status", str(output)))
    agent = keep(user.start("env", "--ignore-signal=PIPE", "gestured", "agent"))
    agent.expect("connected to the service")
    perform(pad, SWIPE)
    status = wait_for(lambda: output.exists() and output.read_text(), "the command")
    ignored = int(status.split("SigIgn:")[1].split()[0], 16)
    assert not ignored & 1 << signal.SIGPIPE - 1


def test_an_agent_outlives_a_bad_file(service, pad, start_agent, agent_config, output):
    service.configure(COMMAND)
    agent = start_agent("[command.mine\n")
    assert f"{agent_config}:1:" in agent.take()
    agent_config.write_text(recording(output))
    agent.expect("1 commands")
    assert swipe_and_wait(pad, output)


@pytest.mark.parametrize("name", NAMES.values(), ids=NAMES)
def test_a_hostile_device_name_stays_text(service, user, keep, start_agent, output, name):
    CONFIG.write_text(COMMAND)
    pad = keep(Device(dataclasses.replace(CLICKPAD, name=name)))
    service.start()
    service.journal.expect(rf"\({pad.event}\): ready")
    agent, client = start_agent(recording(output)), keep(Client())
    dry_run = keep(user.start("gestured", "--dry-run"))
    dry_run.expect("is running and still acts")
    client.expect("hello")

    _, environment = swipe_and_wait(pad, output)
    assert_dims(pad)
    client.expect("level", final=True)
    dry_run.expect("brightness")
    # Control characters may be replaced. The rest arrives as it is.
    for seen in environment["GESTURED_DEVICE"], client.events("gesture")[0]["device"]:
        assert seen == name or not name.isprintable()
    assert client.events("forged") == []

    reports = [
        user.run("gestured", command, check=False).stdout for command in ("describe", "doctor")
    ]
    for text in *reports, service.journal.log, dry_run.log, agent.log, service["StatusText"]:
        assert all(line.isprintable() for line in text.split("\n"))
        assert "\nREMOVE_CMD" not in text and "\nforged" not in text
    assert "\nE: REMOVE_CMD" not in run("udevadm", "info", pad.clone).stdout
    assert run("find", "/x", "/run/gestured/x", user.home / "x", check=False).stdout == ""


def test_a_command_runs_once_beside_other_agents(service, pad, keep, start_agent, output, tmp_path):
    service.configure(COMMAND)
    for _ in range(2):
        start_agent(recording(output))
    config = tmp_path / "agent.toml"
    config.write_text(recording(output))
    keep(Program("gestured", "agent", "--config", config)).expect("connected to the service")
    uid, _ = swipe_and_wait(pad, output)
    assert_dims(pad)  # Other runs would have ended by now.
    assert uid != 0 and len(runs(output)) == 1


def test_cosmics_lock_file_holds_back_commands(service, user, pad, keep, agent_config, output):
    service.configure(COMMAND)
    agent_config.write_text(recording(output))
    keep(user.start("env", "XDG_CURRENT_DESKTOP=COSMIC", "gestured", "agent")).expect("connected")
    swipe_and_wait(pad, output)
    file = user.runtime / f"cosmic-greeter-{user.session}.lock"
    file.touch()
    try:
        wait_for(lambda: "is locked" in run("gestured", "describe").stdout, "the lock")
    finally:
        file.unlink()
    wait_for(lambda: "is locked" not in run("gestured", "describe").stdout, "the unlock")
    swipe_and_wait(pad, output)


def test_an_agent_that_cannot_watch_its_files_says_so(service, pad, start_agent):
    limit = Path("/proc/sys/fs/inotify/max_user_instances")
    usual = limit.read_text()
    limit.write_text("0")
    try:
        assert "gestured.toml: Too many open files, so its changes" in start_agent().log
    finally:
        limit.write_text(usual)
