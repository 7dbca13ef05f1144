"""`play --record`: keep all that the game was told, so that a replay goes exactly alike.

files/evenings.py has the format, and playback.py plays it back.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np

from voicecaller.audio import Samples
from voicecaller.audio.files import FULL_SCALE, AudioWriter
from voicecaller.errors import UserError
from voicecaller.files.evenings import Entry, Header, log_path, played_path
from voicecaller.hosting.narrator import Speech, SpeechOutput


def as_recorded(block: Samples) -> Samples:
    """With a file's 16 bits, so that the listener hears the same at the table and in a replay."""
    steps = (block * FULL_SCALE).round().clip(-FULL_SCALE, FULL_SCALE - 1)
    return np.asarray(steps / FULL_SCALE, np.float32)


class Recorder:
    """Raises UserError if it cannot begin. A later failure is told to `notify`, and ends it."""

    def __init__(self, path: Path, header: Header, notify: Callable[[str], None]) -> None:
        if not path.name:
            raise UserError("--record needs a file name, such as evening.flac.")
        self._log, self._notify, self._open = log_path(path), notify, True
        for each in (path, played_path(path), self._log):
            if each.exists():
                raise UserError(f"{each} exists already. Give --record a new name.")
        with ExitStack() as files:
            self._heard = files.enter_context(AudioWriter(path))
            self._played = files.enter_context(AudioWriter(played_path(path)))
            self._append(header.line())
            self._files = files.pop_all()

    def sound(self, heard: Samples, played: Samples) -> None:
        if self._open:
            with self._stopping_on_failure():
                self._heard.write(heard)
                self._played.write(played)

    def note(self, entry: Entry) -> None:
        if self._open:
            with self._stopping_on_failure():
                self._append(entry.line())

    def close(self) -> None:
        self._open = False
        with suppress(UserError):
            self._files.close()

    @contextmanager
    def _stopping_on_failure(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.close()
            self._notify(f"Recording has stopped. {error} Play goes on.")

    def _append(self, line: str) -> None:
        try:
            with self._log.open("a", encoding="utf-8") as file:
                file.write(line)
        except OSError as error:
            raise UserError(f"{self._log} cannot be written: {error.strerror}.") from None


class LoggedOutput:
    """Notes when each line waited, began and ended, since the game's timing follows from that.

    The log counts whole blocks, so an answer of "not yet" holds for the rest of its block.
    """

    def __init__(self, output: SpeechOutput, note: Callable[[Entry], None]) -> None:
        self._output, self._note = output, note
        self._waiting: str | None = None
        self._refused_at = self._busy_at = -1.0

    def expect(self, speech: Speech) -> None:
        self._output.expect(speech)

    def start(self, speech: Speech, now: float) -> bool:
        waiting = speech.text == self._waiting
        if not (waiting and now == self._refused_at) and self._output.start(speech, now):
            self._waiting, self._busy_at = None, -1.0
            self._note(Entry(t=now, saying=speech.text))
            return True
        if not waiting:
            self._note(Entry(t=now, waiting=speech.text))
        self._waiting, self._refused_at = speech.text, now
        return False

    def busy(self, now: float) -> bool:
        if now == self._busy_at or self._output.busy(now):
            self._busy_at = now
            return True
        self._note(Entry(t=now, saying="", whole=True))
        return False

    def stop(self) -> None:
        self._output.stop()
        self._note(Entry(t=self._busy_at, saying=""))
