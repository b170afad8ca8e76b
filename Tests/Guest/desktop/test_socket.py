"""Who hears what on the service's socket, and that no client can disturb the dimmer."""

import random

import pytest

from harness import CLICKPAD, Device, Script, row, wait_for
from installed import SOCKET, Client, Login, assert_dims, perform

CLIENTS, CLIENTS_PER_USER, QUEUE_KB = 32, 8, 64
EVERYTHING = b"1 level gesture action decision status\n"


@pytest.fixture(scope="module")
def other():
    with Login("other", terminal=2) as login:
        yield login


def scrubbing(seconds):
    """One long drag, up and down."""
    fingers = row(3, y=55)
    for finger in fingers:
        for _ in range(seconds * 2):
            finger.move(0, -30, 0.25).move(0, 30, 0.25)
    return Script(*fingers)


def test_root_and_the_user_at_the_seat_hear_gestures_and_levels(user, pad, keep, backlight):
    clients = [keep(Client(uid, EVERYTHING)) for uid in (0, user.uid)]
    for client in clients:
        client.expect("hello", version=1)
    assert_dims(pad)
    for client in clients:
        client.expect("level", final=True, value=backlight.level, max=100, name="acpi_video0")
        client.expect("gesture", phase="ended", name="brightness", device=pad.name)
        assert client.events("gesture")[0]["phase"] == "began"
        fields = {field for event in client.events() for field in event}
        assert not fields & {"x", "y", "location", "position", "contacts", "touches"}


def test_a_client_hears_only_its_topics(pad, keep):
    client = keep(Client(request=b"1 level\n"))
    client.expect("hello")
    assert_dims(pad)
    client.expect("level", final=True)
    assert {event["event"] for event in client.events()} == {"hello", "level"}


def test_only_the_user_at_the_seat_is_served_across_a_switch(other, user, pad, keep):
    first, outsider = keep(Client(user.uid)), keep(Client(other.uid, EVERYTHING))
    first.expect("hello")
    assert_dims(pad)
    first.expect("level", final=True)
    assert outsider.received == b""

    other.activate()
    second = keep(Client(other.uid))
    second.expect("hello")
    heard = first.received
    assert_dims(pad)
    second.expect("level", final=True)
    assert first.received == heard


def test_watch_is_served_again_after_a_switch_back(other, user, pad):
    with user.start("gestured", "watch", "--json") as watch:
        watch.expect("hello")
        other.activate()
        assert_dims(pad)
        assert "level" not in watch.take()
        user.activate()
        assert_dims(pad)
        watch.expect('"final":true')


def test_a_crowd_of_outsiders_does_not_lock_out_the_user(other, user, pad, keep):
    crowd = [keep(Client(other.uid)) for _ in range(100)]
    keep(Client(user.uid)).expect("hello")
    assert {client.received for client in crowd} == {b""}


def test_100_clients_are_bounded(service, user, pad, keep):
    assert_dims(pad)
    usage = service.usage
    memory, descriptors = usage.resident_kb, usage.descriptors
    crowd = [keep(Client(uid, EVERYTHING)) for uid in (0, user.uid) for _ in range(50)]
    wait_for(lambda: all(client.received or client.is_dropped for client in crowd), "answers")
    assert sum(not client.is_dropped for client in crowd) == 2 * CLIENTS_PER_USER
    assert_dims(pad)
    assert usage.descriptors <= descriptors + CLIENTS
    assert usage.resident_kb <= memory + CLIENTS * QUEUE_KB
    assert len(service.journal.take().splitlines()) <= 1


def test_a_stalled_client_is_dropped_and_delays_nobody(service, pad, keep):
    assert_dims(pad)
    usage = service.usage
    memory, descriptors = usage.resident_kb, usage.descriptors
    stalled, reader = keep(Client(request=EVERYTHING)), keep(Client())
    reader.expect("hello")

    def is_dropped():
        perform(pad, scrubbing(1))
        assert not reader.is_dropped
        return usage.descriptors == descriptors + 1

    wait_for(is_dropped, "the queue to fill", 90)
    assert stalled.is_dropped
    assert usage.resident_kb <= memory + CLIENTS * QUEUE_KB
    assert_dims(pad)
    assert service["NRestarts"] == "0"


def test_garbage_changes_nothing(service, pad, keep, backlight):
    assert_dims(pad)
    usage, level = service.usage, backlight.level
    memory, descriptors = usage.resident_kb, usage.descriptors
    garbage = [
        b"\n",
        b"2 level\n",
        b"\xff\xfe\x00\n",
        b"1 " + b"x" * 2_000_000,
        b"1 level\n" * 100_000,
        b'{"event":"level","value":1}\n',
        *(random.Random(seed).randbytes(5000) for seed in range(20)),
    ]
    for request in garbage:
        with Client(request=request) as client:
            wait_for(lambda: client.received or client.is_dropped, "an answer")
    wait_for(lambda: usage.descriptors == descriptors, "the clients to be forgotten")
    assert backlight.level == level
    assert usage.resident_kb <= memory + CLIENTS * QUEUE_KB
    assert_dims(pad)
    assert service["NRestarts"] == "0"


def test_the_dimmer_works_when_the_socket_cannot_be_made(service, keep):
    service.override(f"ExecStartPre=rm -f {SOCKET}", f"ExecStartPre=mkdir {SOCKET}")
    pad = keep(Device(CLICKPAD))
    try:
        service.start()
        service.journal.expect_device(pad)
        assert_dims(pad)
        assert str(SOCKET) in service.journal.log
    finally:
        SOCKET.rmdir()
