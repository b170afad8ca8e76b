"""Real hands, played live: the desktop gets the same with the daemon as without it."""

from collections import defaultdict
from itertools import chain, zip_longest

import pytest

from harness import Daemon, Description, Device, Rig, read_frames, steadily
from harness.recordings import RECORDINGS, needs_recordings

SAMPLE_SIZE = 24
LONGEST = 2.0
# These differ by one pointer motion of under a pixel, and may differ in nothing else.
EXPLAINED = {
    "hold-1-3ddf0",  # A resting finger's drift is withheld, and then arrives just before its lift.
    "scroll-down-f2830",  # The first finger's twitch is withheld until the second has landed.
}


def sample():
    """Short recordings, taken in turn from each family of file names (scroll, tap, palm ...)."""
    families = defaultdict(list)
    # Names end in a hash, which mixes the devices.
    for path in sorted(RECORDINGS.glob("none/*.evemu"), key=lambda path: path.stem[::-1]):
        last_event = path.read_text().rpartition("\nE: ")[2]
        if float(last_event.split()[0]) <= LONGEST:
            families[path.stem.split("-")[0]].append(path)
    return list(filter(None, chain(*zip_longest(*families.values()))))[:SAMPLE_SIZE]


SAMPLE = sample()


def play_on_new_device(desktop, path, daemon=None):
    """A recording leaves out the values that a new device starts with, and may end mid-touch."""

    def attempt():
        with Device(description) as device:
            rig = Rig(desktop, device)
            if daemon:
                rig.attach(daemon).daemon.take()
            return rig.play_once(frames)

    description, frames = Description.load(path), read_frames(path)
    return steadily(attempt)


@pytest.fixture(scope="module")
def plain_outcomes(desktop):
    return {path: play_on_new_device(desktop, path) for path in SAMPLE}


@pytest.fixture(scope="module")
def daemon(plain_outcomes):
    """Starts once every recording has been played without it."""
    with Daemon() as daemon:
        yield daemon


@needs_recordings
@pytest.mark.parametrize("path", SAMPLE or [RECORDINGS], ids=lambda path: path.stem)
def test_recording_reaches_the_desktop_unchanged(desktop, plain_outcomes, daemon, path):
    plain, outcome = plain_outcomes[path], play_on_new_device(desktop, path, daemon)
    if path.stem in EXPLAINED:
        for seen in (plain.seen, outcome.seen):
            assert len(seen.details("POINTER_MOTION")) <= 1
            seen.events = [event for event in seen.events if event[0] != "POINTER_MOTION"]
    outcome.assert_same_input(plain)
