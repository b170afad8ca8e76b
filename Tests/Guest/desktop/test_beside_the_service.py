"""watch, --dry-run, describe and doctor, run by the user at the seat with no sudo."""

import json
import subprocess
import time

from harness import drag, wait_for
from installed import CONFIG, Usage, assert_dims, perform, wait_until_listening


def test_watch_prints_each_new_percentage(user, pad, keep, backlight):
    watch = keep(user.start("gestured", "watch"))
    wait_until_listening(watch)
    assert_dims(pad)
    watch.expect(f"(?m)^{backlight.level}$")
    levels = [int(line) for line in watch.take().splitlines()]
    assert len(levels) > 3 and levels == sorted(set(levels))


def test_watch_waits_for_the_service_and_follows_a_restart(service, user, pad, keep):
    service.stop()
    watch = keep(user.start("gestured", "watch", "--json", stderr=subprocess.DEVNULL))
    for _ in range(2):
        service.journal.take()
        service.start()
        service.journal.expect_device(pad)
        watch.expect("hello")
        assert_dims(pad)
        watch.expect('"final":true.*\n')
        assert {"gesture", "level"} <= {json.loads(x)["event"] for x in watch.take().splitlines()}
        service.stop()


def test_a_client_sleeps_while_the_service_is_away(service, user, pad, keep):
    service.stop()
    watch = keep(user.start("gestured", "watch", "--json"))
    watch.expect("waiting for it")
    time.sleep(5)  # Its first tries take 3 s.
    usage = Usage(watch.pid)
    wakeups = usage.wakeups
    time.sleep(7)
    assert usage.wakeups == wakeups
    service.start()
    watch.expect("hello")


def test_watch_ends_when_its_reader_does(user, pad, keep):
    watch = keep(user.start("gestured", "watch", stdout=subprocess.PIPE))
    wait_until_listening(watch)
    watch.process.stdout.close()
    assert_dims(pad)
    wait_for(lambda: watch.process.poll() is not None, "watch to end")


def test_a_dry_run_shows_the_decisions_of_the_service(user, pad, keep):
    dry_run = keep(user.start("gestured", "--dry-run"))
    dry_run.expect("the service is the one acting")
    dry_run.expect(pad.name)
    assert_dims(pad)
    dry_run.expect("brightness.*ended")
    perform(pad, drag(30, 0))
    dry_run.expect("degrees from vertical")


def test_a_dry_run_with_a_config_refuses_and_says_how(user, pad):
    result = user.run("gestured", "--dry-run", "--config", CONFIG)
    assert result.returncode == 64
    assert "systemctl stop gestured" in result.stderr
    assert f"gestured --dry-run --config {CONFIG}" in result.stderr


def test_describe_shows_what_the_service_has_and_not_the_file(service, user, pad):
    service.configure('[gesture.mine]\ntype = "tap"\nfingers = 4\naction = "toggle"\n')
    CONFIG.write_text("[broken")
    service.journal.expect(f"{CONFIG}:1:")
    result = user.run("gestured", "describe")
    assert result.returncode == 0
    assert pad.name in result.stdout and "mine" in result.stdout


def test_doctor_needs_no_sudo(user, pad):
    result = user.run("gestured", "doctor")
    assert result.returncode == 0, result.stdout
    assert pad.name in result.stdout and "acpi_video0" in result.stdout
