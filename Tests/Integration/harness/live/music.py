"""A real media player, mpv, that plays silent tracks and is on the session bus through MPRIS."""

import wave

from ..process import wait_for
from ..program import Program
from .session import PATIENCE, Session

BUS = "org.freedesktop.DBus"
PLAYER = ("/org/mpris/MediaPlayer2", "org.mpris.MediaPlayer2.Player")
RATE = 8000


class MusicPlayer(Program):
    """It starts paused, on the first of the tracks `one` and `two`."""

    def __init__(self, session: Session) -> None:
        self._session = session
        tracks = [session.user.home / f"{name}.wav" for name in ("one", "two")]
        for track in tracks:
            with wave.open(str(track), "wb") as sound:
                sound.setparams((1, 1, RATE, 0, "NONE", ""))
                sound.writeframes(bytes([128]) * RATE * 600)
        options = ("--ao=null", "--no-video", "--pause", "--load-stats-overlay=no", "--osc=no")
        super().__init__("mpv", *options, *tracks, **session.user.identity)
        self._name = wait_for(self._find_name, "mpv", PATIENCE / 4, pause=1)
        wait_for(lambda: self.track, "the first track", pause=0.5)

    @property
    def is_playing(self) -> bool:
        return bool(self._session.get(self._name, *PLAYER, "PlaybackStatus") == "Playing")

    @property
    def track(self) -> str:
        title = self._session.get(self._name, *PLAYER, "Metadata").get("xesam:title", "")
        return str(title).removesuffix(".wav")

    def _find_name(self) -> str | None:
        """Newer versions add a suffix of their own to the name on the bus."""
        names: list[str] = self._session.call(BUS, "/", f"{BUS}.ListNames")
        return next((x for x in names if x.startswith("org.mpris.MediaPlayer2.mpv")), None)
