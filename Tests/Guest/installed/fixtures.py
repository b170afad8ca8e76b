"""Fixtures that the service's and the desktop's tests share."""

from collections.abc import Iterator

import pytest

from harness import CLICKPAD, Device

from .service import Service


@pytest.fixture
def service() -> Iterator[Service]:
    """Not yet started."""
    with Service() as service:
        yield service


@pytest.fixture
def pad(service: Service) -> Iterator[Device]:
    """A touchpad that the running service has grabbed."""
    with Device(CLICKPAD) as pad:
        service.start()
        service.journal.expect_device(pad)
        service.journal.take()
        yield pad
