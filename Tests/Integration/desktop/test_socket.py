"""Who hears what on the service's socket, and that no client can disturb the dimmer."""

import pytest

from harness import (
    CLICKPAD,
    SOCKET,
    Client,
    Device,
    Login,
    Script,
    assert_dims,
    play,
    row,
    wait_for,
)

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


def test_a_stalled_client_is_dropped_and_delays_nobody(service, pad, keep):
    assert_dims(pad)
    usage = service.usage
    descriptors = usage.descriptors
    stalled, reader = keep(Client(request=EVERYTHING)), keep(Client())
    reader.expect("hello")

    def is_dropped():
        play(pad, scrubbing(1), tolerance=None)
        assert not reader.is_dropped
        return usage.descriptors == descriptors + 1

    wait_for(is_dropped, "the queue to fill", 90)
    assert stalled.is_dropped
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
