"""Says replies aloud, or keeps them as audio files."""

import shutil
import subprocess
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from whichone.cli.terminal import warn
from whichone.errors import WhichoneError
from whichone.speech.audio import write_wav
from whichone.speech.voice import Voice

_PLAYERS = {
    "afplay": [],
    "pw-play": [],
    "paplay": [],
    "aplay": ["-q"],
    "ffplay": ["-nodisp", "-autoexit", "-loglevel", "error"],
}


class Loudspeaker:
    """Plays each reply if `play`, and writes it to `folder` if there is one."""

    def __init__(self, play: bool, folder: Path | None) -> None:
        self._player = _find_player() if play else None
        self._voice = Voice()
        self._files = None
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            paths = (folder / f"reply-{number:03}.wav" for number in count(1))
            self._files = (path for path in paths if not path.exists())

    def say(self, text: str) -> None:
        with TemporaryDirectory() as scratch:
            path = next(self._files) if self._files else Path(scratch, "reply.wav")
            write_wav(path, self._voice.speak(text))
            if self._player:
                _play(self._player, path)


def _find_player() -> str:
    for name in _PLAYERS:
        if shutil.which(name):
            return name
    raise WhichoneError(f"--speak needs one of {', '.join(_PLAYERS)}; or use --speak-to DIR")


def _play(player: str, path: Path) -> None:
    # The player must not read the turns that are waiting on stdin.
    command = [player, *_PLAYERS[player], str(path.resolve())]
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL).returncode:
        warn(f"{player} could not play the reply")
