"""Fixtures for every guest test."""

from contextlib import ExitStack

import pytest

from harness import Desktop, Light


@pytest.fixture
def keep():
    """Keeps a device or a program until the test ends: `pad = keep(Device(CLICKPAD))`."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def backlight():
    light = Light()
    light.level = 50
    return light


@pytest.fixture(scope="module")
def desktop():
    with Desktop() as desktop:
        yield desktop
