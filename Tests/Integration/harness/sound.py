"""A real PipeWire in a user's session, with two outputs that play into nothing."""

import re
from contextlib import suppress
from typing import Self

from .login import Login
from .process import wait_for
from .program import Program

# 100%.
NORMAL = 65536
OUTPUT = """{{ factory = adapter, args = {{
  factory.name = support.null-audio-sink, media.class = Audio/Sink, audio.position = [ FL FR ]
  node.name = {name}, node.description = {name}, priority.session = {priority}
  node.always-process = {is_playing} }} }}"""


class SoundServer:
    """Its default output is `speakers`, and the other is `headphones`."""

    def __init__(self, user: Login) -> None:
        self._user = user
        # Unlike 0.3, PipeWire 1.4 reports no new volume for such an output, to any client, unless it plays.
        is_playing = str("libpipewire 0." not in user.run("pipewire", "--version").stdout).lower()
        outputs = [
            OUTPUT.format(name="speakers", priority=2, is_playing=is_playing),
            OUTPUT.format(name="headphones", priority=1, is_playing=is_playing),
        ]
        settings = user.home / ".config/pipewire/pipewire.conf.d"
        user.run("mkdir", "--parents", settings)
        (settings / "outputs.conf").write_text(f"context.objects = [ {' '.join(outputs)} ]\n")
        self._programs: list[Program] = []
        self.start()

    def start(self) -> None:
        def is_up() -> bool:
            return self._user.run("pactl", "get-default-sink", check=False).stdout == "speakers\n"

        def is_listening() -> bool:
            return self._user.run("pw-cli", "info", "0", check=False).returncode == 0

        self._programs = [self._user.start("pipewire")]
        wait_for(is_listening, "PipeWire", 120, pause=0.3)
        self._programs += [self._user.start("wireplumber"), self._user.start("pipewire-pulse")]
        wait_for(is_up, "the default output", 120, pause=0.5)

    def kill(self) -> None:
        for program in self._programs:
            with suppress(ProcessLookupError):
                program.process.kill()
            program.process.wait()

    def pactl(self, *arguments: str) -> str:
        return self._user.run("pactl", *arguments).stdout

    def volumes(self, output: str = "@DEFAULT_SINK@") -> list[int]:
        """Of each channel."""
        return [int(x) for x in re.findall(r": (\d+) /", self.pactl("get-sink-volume", output))]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
