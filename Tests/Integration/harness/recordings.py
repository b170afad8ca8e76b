"""Public recordings of real hands and devices, which the job holds only if the host has them."""

import pytest

from .daemon import JOB

RECORDINGS = JOB / "recordings"
needs_recordings = pytest.mark.skipif(
    not RECORDINGS.is_dir(), reason="set RECORDINGS to a folder of recordings"
)
