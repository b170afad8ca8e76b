"""The volume through a real PipeWire, and through the keys without one."""

from pathlib import Path
from statistics import median

import pytest

from harness import LOOSE, NORMAL, Client, SoundServer, drag, play, play_half, steadily, wait_for

RISE = drag(0, -20, 1)


@pytest.fixture(scope="module")
def server(seated):
    with SoundServer(seated) as server:
        yield server


@pytest.fixture
def feed(server, service, pad, start_agent, keep):
    service.configure('[gesture.brightness]\naction = "volume"\n')
    feed = keep(Client(request=b"1 volume action status\n"))
    start_agent()
    feed.expect("status", topic="agent", lights=["volume"])
    return feed


def levels_of(feed, action):
    """The levels that the server confirmed for one gesture."""
    known = len(feed.events("level"))
    action()
    wait_for(lambda: any(x["final"] for x in feed.events("level")[known:]), "the final level")
    return [event["value"] for event in feed.events("level")[known:]]


@pytest.mark.benchmark
def test_a_drag_of_a_second_gives_30_volumes(server, feed, pad):
    def attempt():
        server.pactl("set-sink-volume", "speakers", "40%")
        return len(set(levels_of(feed, lambda: play(pad, RISE, tolerance=LOOSE))))

    counts = [steadily(attempt) for _ in range(5)]
    print(f"\nDistinct volumes in each of five drags: {counts}")
    assert median(counts) >= 30


def test_a_drag_is_continuous_unmutes_and_keeps_the_balance(server, feed, pad, service):
    server.pactl("set-sink-volume", "speakers", "40%", "20%")
    server.pactl("set-sink-mute", "speakers", "1")
    levels = levels_of(feed, lambda: play(pad, drag(0, -20, 3), tolerance=None))
    assert len(set(levels)) > 16, "no finer than the keys"
    assert levels == sorted(levels)
    assert 0.4 < levels[0] / NORMAL < 0.43
    assert server.volumes() == pytest.approx([levels[-1], levels[-1] / 2], abs=3)
    assert server.pactl("get-sink-mute", "speakers") == "Mute: no\n"
    assert feed.events("action") == []
    # What a desktop binds its volume key to.
    server.pactl("set-sink-volume", "speakers", "+5%")
    assert server.volumes()[0] == pytest.approx(levels[-1] + 0.05 * NORMAL, abs=3)
    assert "libpulse" not in Path(f"/proc/{service.pid}/maps").read_text()


def test_a_drag_follows_the_default_output(server, feed, pad):
    server.pactl("set-sink-volume", "speakers", "60%")
    server.pactl("set-sink-volume", "headphones", "10%")
    finish = play_half(pad, RISE)
    server.pactl("set-default-sink", "headphones")
    wait_for(lambda: server.pactl("get-default-sink") == "headphones\n", "the new output")
    levels_of(feed, finish)
    loudness = server.volumes("headphones")[0] / NORMAL
    server.pactl("set-default-sink", "speakers")
    assert 0.15 < loudness < 0.3


def test_a_server_that_is_killed_gives_way_to_keys_until_it_is_back(server, feed, pad, service):
    clone, pid = pad.clone_identity, service.pid
    finish = play_half(pad, RISE)
    server.kill()
    levels_of(feed, finish)
    assert feed.events("action") == []
    play(pad, RISE, tolerance=None)
    feed.expect("action", keys="KEY_VOLUMEUP")

    service.journal.take()
    server.start()
    service.journal.expect("the agent lets gestures set volume")
    server.pactl("set-sink-volume", "speakers", "10%")
    levels = levels_of(feed, lambda: play(pad, RISE, tolerance=None))
    assert server.volumes()[0] == pytest.approx(levels[-1], abs=3)
    assert (pad.clone_identity, service.pid) == (clone, pid)
