"""The agent ends with its display. conftest.py runs this last, since it ends the session."""

import pytest

from harness import run, wait_for


@pytest.mark.only_on("sway", "hyprland", "labwc", "xorg", "xfce", "cinnamon", "mate")
def test_the_agent_ends_at_the_logout(session):
    # Or the user's service manager would end, and take the agent with it.
    run("loginctl", "enable-linger", session.user.name)
    assert session.user.agent_pid
    run("loginctl", "terminate-session", session.user.session)
    wait_for(lambda: not session.user.agent_pid, "the agent to end", 120, pause=1)
    state = session.user.run("systemctl", "--user", "is-active", "gestured-agent", check=False)
    assert state.stdout == "inactive\n"
