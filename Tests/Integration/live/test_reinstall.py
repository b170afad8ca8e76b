"""The package is removed and installed again under a running desktop."""

from pathlib import Path

import pytest

from harness import install, purge, wait_for
from harness.live import wait_until_calm


@pytest.mark.only_on("hyprland", "sway", "xorg")
def test_the_agent_finds_the_display_with_no_session_target(session, pad):
    def displays():
        variables = Path(f"/proc/{session.user.agent_pid}/environ").read_text().split("\0")
        return {x for x in variables if x.partition("=")[0] in names}

    names = ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "HYPRLAND_INSTANCE_SIGNATURE")
    before = displays()
    purge()
    wait_for(lambda: not session.user.agent_pid, "the agent to stop", pause=1)
    session.user.run("systemctl", "--user", "unset-environment", *names)
    install()
    wait_for(lambda: pad.clone and session.user.agent_pid, "the agent", 60, pause=1)
    wait_until_calm()
    assert displays() == before
