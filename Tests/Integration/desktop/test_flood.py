"""No local user can load the service through its socket."""

import shutil
import statistics
import time
from contextlib import closing, contextmanager
from pathlib import Path

import evdev
import pytest

from harness import SOCKET, Client, Program, assert_dims, drag, play

NOBODY = {"user": "nobody", "group": "nogroup", "extra_groups": []}
FLOODS = [
    ("outsider", "lines"),
    ("outsider", "connections"),
    ("seated", "lines"),
    pytest.param(("seated", "changes"), marks=pytest.mark.benchmark),
    pytest.param(("seated", "files"), marks=pytest.mark.benchmark),
    ("seated", "greetings"),
]


@pytest.fixture(params=FLOODS, ids="-".join)
def flood(request, user, service, pad):
    who, kind = request.param
    script = shutil.copy(Path(__file__).with_name("flooder.py"), "/run")
    identity = NOBODY if who == "outsider" else user.identity

    @contextmanager
    def flood():
        with Program("python3", "-IS", script, SOCKET, kind, **identity) as flooder:
            flooder.expect("flooding")
            yield

    yield flood
    service.stop()  # The next test gets a service with full budgets.


def load(service, seconds):
    """The share of one core that the service uses."""
    before = service.usage.cpu_seconds
    time.sleep(seconds)
    return (service.usage.cpu_seconds - before) / seconds


def test_a_flood_costs_less_than_a_tenth_of_a_core(request, flood, service, user, pad):
    with flood():
        first, lasting = load(service, 3), load(service, 3)
        print(f"\n{first:.1%} of a core at first, and then {lasting:.1%}")
        # The user at the seat first spends a reserve, which has room for the largest personal file.
        assert lasting < 0.1 and (first < 0.1 or "seated" in request.node.name)
        assert_dims(pad)
        with Client(user.uid) as client:
            client.expect("hello")


def delays(pad, **options):
    """The seconds that each frame of a pointing finger takes to reach the clone."""
    with closing(evdev.InputDevice(pad.clone)) as clone:
        written = play(pad, drag(40, 20, 0.3, fingers=1), tail=0.1, **options)
        offset, arrived = time.time() - time.monotonic(), []
        while event := clone.read_one():
            if event.type == evdev.ecodes.EV_SYN:
                assert event.code == evdev.ecodes.SYN_REPORT
                arrived.append(event.timestamp() - offset)
    return [min(t for t in arrived if t > sent) - sent for sent in written if sent < arrived[-1]]


@pytest.mark.benchmark
def test_a_flood_delays_touches_by_a_fifth_at_most(flood, pad):
    alone, beside = [], []
    for _ in range(3):
        alone += [x for _ in range(4) for x in delays(pad, tolerance=None)]
        with flood():
            time.sleep(2)
            beside += [x for _ in range(4) for x in delays(pad, tolerance=None)]
    medians = [statistics.median(each) * 1e3 for each in (alone, beside)]
    print("\nmedian delay: {:.2f} ms alone, {:.2f} ms in the flood".format(*medians))
    assert medians[1] <= 1.2 * medians[0]
