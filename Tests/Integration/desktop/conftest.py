"""A user at the seat, and that user's agent."""

import shutil

import pytest
from mocks import Part, assert_calls_are_as_listed

from harness import Bus, Login


@pytest.fixture(scope="module")
def seated():
    with Login("seated", terminal=1) as login:
        yield login


@pytest.fixture
def user(seated):
    """At the seat, unlocked, and with nothing left of an earlier agent."""
    seated.activate()
    seated.set_locked(False)
    for folder in ".config", ".local/state":
        shutil.rmtree(seated.home / folder / "gestured", ignore_errors=True)
    return seated


@pytest.fixture
def agent_config(user):
    file = user.home / ".config/gestured/agent.toml"
    user.run("mkdir", file.parent)
    return file


@pytest.fixture
def start_agent(user, agent_config, keep):
    """Starts an agent with the given config, and waits until the service has greeted it."""

    def start(config=""):
        agent_config.write_text(config)
        agent = keep(user.start("gestured", "agent"))
        agent.expect("connected to the service")
        return agent

    return start


@pytest.fixture
def bus(user, keep):
    bus = keep(Bus(user))
    yield bus
    assert_calls_are_as_listed(bus)


@pytest.fixture
def part(bus, keep):
    """Starts a part of a desktop: `part(INTERFACE, Method="code", Property="value")`."""
    return lambda interface, **members: keep(Part(bus, interface)).fill(**members)
