"""Saving /etc/gestured/gestured.toml under the running service."""

import re
import shutil
import time
from itertools import cycle

from harness import (
    CLICKPAD,
    CONFIG,
    DOWN,
    UP,
    Device,
    assert_dims,
    assert_points,
    clones,
    run,
    wait_for,
)

INVERTED = "[gesture.brightness]\ninvert = true\n"
UPRIGHT = "[gesture.brightness]\ntravel = 50\n"
MISSPELT = "[gesture.brightness]\n\nfingres = 4\n"
SIBLING = CONFIG.with_name("gestured.toml~")


def in_place(text):
    CONFIG.write_text(text)


def by_renaming(text):
    SIBLING.write_text(text)
    SIBLING.rename(CONFIG)


def after_a_backup(text):
    CONFIG.rename(SIBLING)
    CONFIG.write_text(text)
    SIBLING.unlink()


def after_deleting(text):
    CONFIG.unlink()
    CONFIG.write_text(text)


def in_pieces(text):
    with CONFIG.open("w") as file:
        for start in range(0, len(text), 8):
            print(text[start : start + 8], end="", file=file, flush=True)
            time.sleep(0.02)


def as_a_link(text):
    SIBLING.write_text(text)
    run("ln", "--symbolic", "--force", SIBLING, CONFIG)


def test_any_way_of_saving_applies_once_without_a_restart_or_a_new_clone(service, pad):
    before = service.pid, pad.clone_identity
    ways = in_place, by_renaming, after_a_backup, after_deleting, in_pieces, as_a_link
    for save, (text, brighter) in zip(ways, cycle([(INVERTED, DOWN), (UPRIGHT, UP)])):
        print(save.__name__)
        save(text)
        service.journal.expect("config reloaded")
        assert_dims(pad, brighter)
        assert service.journal.take() == "config reloaded\n"
    assert (service.pid, pad.clone_identity) == before


def test_systemctl_reload_applies_a_change_that_no_watch_sees(service, pad):
    other_name = CONFIG.parent.with_name("other name")
    other_name.hardlink_to(CONFIG)
    other_name.write_text(INVERTED)
    other_name.unlink()
    run("systemctl", "reload", "gestured")
    service.journal.expect("config reloaded")
    service.wait_until("active")
    assert_dims(pad, DOWN)


def test_a_bad_edit_keeps_the_last_good_settings_and_says_where(service, pad):
    service.configure(INVERTED)
    in_place(MISSPELT)
    service.journal.expect(rf"{CONFIG}:3:1: .*did you mean.*fingers")
    wait_for(lambda: f"{CONFIG}:3:1" in service["StatusText"], "the status line")
    assert_dims(pad, DOWN)
    assert "fingres" in run("journalctl", "--unit=gestured", "--priority=warning", "-n1").stdout

    service.configure("")
    wait_for(lambda: ":3:1" not in service["StatusText"], "the status line to clear")
    assert_dims(pad)


def test_a_folder_that_is_made_later_is_watched_until_the_file_goes(service, keep):
    shutil.rmtree(CONFIG.parent)
    pad = keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(pad)
    CONFIG.parent.mkdir()
    service.configure(INVERTED)
    assert_dims(pad, DOWN)
    service.journal.take()
    CONFIG.unlink()
    service.journal.expect("config reloaded")
    assert_dims(pad)


def test_a_bad_file_at_the_start_grabs_nothing_and_does_not_loop(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    in_place(MISSPELT)
    assert run("systemctl", "start", "gestured", check=False).returncode != 0
    service.wait_until("failed")
    service.journal.expect(f"{CONFIG}:3:1: ")
    assert_points(pad, desktop)
    assert (service["ExecMainStatus"], service["NRestarts"], clones()) == ("78", "0", 0)


def test_check_gives_every_problem_of_the_installed_file(service):
    in_place("[backlight]\ncurv = 1\nmax = 120\n")
    result = run("gestured", "check", check=False)
    assert result.returncode == 78
    first, second = result.stderr.splitlines()
    assert re.search(f"{CONFIG}:2:1: .*did you mean.*curve", first)
    assert f"{CONFIG}:3:" in second
