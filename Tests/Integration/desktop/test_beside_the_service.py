"""watch, --dry-run, describe and doctor, run by the user at the seat with no sudo."""

import json
import subprocess

from harness import (
    CLICKPAD,
    CONFIG,
    LOOSE,
    START,
    UP,
    Device,
    Program,
    Usage,
    assert_dims,
    drag,
    perform,
    play,
    steadily,
    wait_for,
    wait_until_listening,
)


def test_watch_prints_each_new_percentage_until_its_reader_ends(user, pad, keep, backlight):
    def attempt():
        backlight.level = START
        watch = keep(user.start("gestured", "watch", stdout=subprocess.PIPE))
        with watch.process.stdout as pipe, Program("cat", stdin=pipe) as reader:
            wait_until_listening(watch)
            play(pad, UP, tolerance=LOOSE)
            wait_for(lambda: reader.log.endswith(f"\n{backlight.level}\n"), "the last level")
            return watch, [int(line) for line in reader.log.splitlines()]

    watch, levels = steadily(attempt)
    assert len(levels) > 3 and levels == sorted(set(levels))
    assert_dims(pad)
    wait_for(lambda: watch.process.poll() is not None, "watch to end")


def test_watch_sleeps_while_the_service_is_away_and_follows_a_restart(service, user, keep):
    pad = keep(Device(CLICKPAD))
    watch = keep(user.start("gestured", "watch", "--json"))
    watch.expect("waiting for it")
    Usage(watch.pid).wait_until_asleep_for(4)  # Its tries are at most 3 s apart.
    for _ in range(2):
        service.journal.take()
        service.start()
        service.journal.expect_device(pad)
        watch.expect("hello")
        assert_dims(pad)
        watch.expect('"final":true.*\n')
        events = (json.loads(line) for line in watch.take().splitlines() if line.startswith("{"))
        assert {"gesture", "level"} <= {event["event"] for event in events}
        service.stop()


def test_a_dry_run_shows_the_decisions_of_the_service_and_takes_no_config(user, pad, keep):
    dry_run = keep(user.start("gestured", "--dry-run"))
    dry_run.expect("is running and still acts")
    dry_run.expect(pad.name)
    assert_dims(pad)
    dry_run.expect("brightness: gesture recognized")
    perform(pad, drag(30, 0))
    dry_run.expect("degrees from vertical")

    refusal = user.run("gestured", "--dry-run", "--config", CONFIG, check=False)
    assert refusal.returncode == 64
    assert "systemctl stop gestured" in refusal.stderr
    assert f"gestured --dry-run --config {CONFIG}" in refusal.stderr


def test_doctor_and_describe_show_what_the_service_has(service, user, pad):
    report = user.run("gestured", "doctor").stdout
    assert pad.name in report and "acpi_video0" in report

    service.configure('[gesture.mine]\ntype = "tap"\nfingers = 4\naction = "toggle"\n')
    CONFIG.write_text("[broken")
    service.journal.expect(f"{CONFIG}:1:")
    report = user.run("gestured", "describe").stdout
    assert pad.name in report and "mine" in report
