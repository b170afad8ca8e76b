"""Saving /etc/gestured/gestured.toml under the running service."""

import re
import shutil
import time
from itertools import cycle
from pathlib import Path

import pytest

from harness import CLICKPAD, Device, drag, output_of, wait_for
from installed import (
    CONFIG,
    DEFAULT_CONFIG,
    DOWN,
    UP,
    assert_dims,
    assert_points,
    clones,
    halves,
    level_after,
    perform,
    run,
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
    output_of("ln", "--symbolic", "--force", SIBLING, CONFIG)


def identity_of_clone(pad):
    """Event numbers are reused, but input numbers are not."""
    return Path("/sys/class/input", Path(pad.clone).name).resolve()


def test_any_way_of_saving_applies_once_without_a_restart_or_a_new_clone(service, pad):
    before = service.pid, identity_of_clone(pad)
    ways = in_place, by_renaming, after_a_backup, after_deleting, in_pieces, as_a_link
    for save, (text, brighter) in zip(ways, cycle([(INVERTED, DOWN), (UPRIGHT, UP)])):
        print(save.__name__)
        save(text)
        service.journal.expect("config reloaded")
        assert_dims(pad, brighter)
        assert service.journal.take() == "config reloaded\n"
    assert (service.pid, identity_of_clone(pad)) == before


def test_systemctl_reload_applies_a_change_that_no_watch_sees(service, pad, tmp_path):
    (tmp_path / "other name").hardlink_to(CONFIG)
    (tmp_path / "other name").write_text(INVERTED)
    output_of("systemctl", "reload", "gestured")
    service.journal.expect("config reloaded")
    service.wait_until("active")
    assert_dims(pad, DOWN)


def test_an_edit_waits_for_the_gesture_to_end(service, pad, backlight):
    start, rest = halves(pad)
    perform(pad, start)
    midway = backlight.level
    in_place(INVERTED)
    time.sleep(1.5)  # Ample time for the file to settle.
    perform(pad, rest)
    assert backlight.level > midway > 50
    service.journal.expect("config reloaded")
    assert_dims(pad, DOWN)


def test_a_bad_edit_keeps_the_last_good_settings_and_says_where(service, pad):
    service.configure(INVERTED)
    in_place(MISSPELT)
    service.journal.expect(rf"{CONFIG}:3:1: .*did you mean.*fingers")
    wait_for(lambda: f"{CONFIG}:3:1" in service["StatusText"], "the status line")
    assert_dims(pad, DOWN)
    assert "fingres" in output_of("journalctl", "--unit=gestured", "--priority=warning", "-n1")

    service.configure("")
    wait_for(lambda: ":3:1" not in service["StatusText"], "the status line to clear")
    assert_dims(pad)


def test_a_removed_file_means_the_defaults(service, pad):
    service.configure(INVERTED)
    service.journal.take()
    CONFIG.unlink()
    service.journal.expect("config reloaded")
    assert_dims(pad)


def test_a_folder_that_is_made_later_is_watched(service, keep):
    shutil.rmtree(CONFIG.parent)
    pad = keep(Device(CLICKPAD))
    service.start()
    service.journal.expect_device(pad)
    CONFIG.parent.mkdir()
    service.configure(INVERTED)
    assert_dims(pad, DOWN)


def test_an_edit_can_release_the_pad_and_take_it_again(service, pad, desktop):
    service.configure(f'[input]\nignore = ["{pad.name}"]\n')
    wait_for(lambda: clones() == 0, "the clone to go")
    assert level_after(pad) == 50
    assert_points(pad, desktop)
    service.configure("[gesture.brightness]\nfingers = 4\n")
    service.journal.expect_device(pad)
    assert_dims(pad, drag(0, -15, fingers=4))


def test_a_bad_file_at_the_start_grabs_nothing_and_does_not_loop(service, keep, desktop):
    pad = keep(Device(CLICKPAD))
    in_place(MISSPELT)
    assert run("systemctl", "start", "gestured").returncode != 0
    service.wait_until("failed")
    service.journal.expect(f"{CONFIG}:3:1: ")
    assert_points(pad, desktop)
    assert (service["ExecMainStatus"], service["NRestarts"], clones()) == ("78", "0", 0)


RESAVED = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: re.sub(r"(?m)^(\w+) = ", r"\t\1\t=\t", text),
    "no final newline": str.rstrip,
    "accents": lambda text: text.replace("# ", "# écran, Größe, 明るさ: "),
    "emptied": lambda _: "",
}


@pytest.mark.parametrize("resave", RESAVED.values(), ids=RESAVED)
def test_the_default_config_reads_the_same_however_it_is_resaved(service, resave):
    expected = output_of("gestured", "describe")
    CONFIG.write_bytes(resave(DEFAULT_CONFIG.read_text()).encode())
    assert CONFIG.read_bytes() != DEFAULT_CONFIG.read_bytes()
    assert run("gestured", "check").returncode == 0
    assert output_of("gestured", "describe") == expected


@pytest.mark.parametrize("text", ["min = 2.5", 'min = "5%"', 'curve = "Linear"'])
def test_check_accepts_loose_spelling(service, text):
    in_place(f"[backlight]\n{text}\n")
    assert run("gestured", "check").returncode == 0


@pytest.mark.parametrize(
    ("text", "problems"),
    [
        ("[backlight]\nmin = 80\nmax = 20\n", [r":\d:\d+: (?=.*min)(?=.*max)"]),
        ("[backlight]\ncurv = 1\nmax = 120\n", [":2:1: .*did you mean.*curve", r":3:\d+: "]),
        ("#" * 1_100_000, [".*1 MB"]),
    ],
    ids=["contradiction", "two problems", "too large"],
)
def test_check_gives_every_problem(service, text, problems):
    in_place(text)
    result = run("gestured", "check")
    assert result.returncode == 78
    for line, problem in zip(result.stderr.splitlines(), problems, strict=True):
        assert re.search(f"{CONFIG}{problem}", line)
