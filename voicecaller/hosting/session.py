"""`play --record`: keep an evening, and play it back. files/evenings.py has the format."""

from collections import deque
from contextlib import ExitStack
from itertools import chain, islice, pairwise, repeat
from pathlib import Path
from typing import NamedTuple

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.audio.files import AudioWriter, read_blocks
from voicecaller.errors import UserError
from voicecaller.files.evenings import Entry, Header, log_path, played_path
from voicecaller.game.inputs import Faults, Notice, Pressed, Typed
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.narrator import Speech
from voicecaller.hosting.simulated_output import ROUNDING, SILENCE, TimedOutput

LONGEST_BACKLOG = 5 * RATE // BLOCK  # The sound that is kept until a first recogniser joins.
LONGEST_WAIT = 15.0  # For the moment at which a line was spoken at the table.
BREATH = 0.5  # A line that begins so soon after another continues it.
RENDERING = 3.0  # A reply may begin this late, while its sound is being made.


def apply(entry: Entry, loop: Loop) -> None:
    if entry.deaf is not None:
        loop.deaf = entry.deaf
    if entry.guessing:
        loop.understanding.guessing = True
    if entry.begin is not None:
        loop.begin(entry.begin)
    if entry.typed is not None:
        loop.handle(Typed(entry.typed))
    if entry.pressed is not None:
        loop.handle(Pressed(entry.pressed, entry.question))
    if entry.faults is not None:
        loop.handle(Faults(entry.faults))
    if entry.notice is not None:
        loop.handle(Notice(entry.notice))


class Recorder:
    """Every method raises UserError if the files cannot be written."""

    def __init__(self, path: Path, header: Header) -> None:
        if not path.name:
            raise UserError("--record needs a file name, such as evening.flac.")
        self._log = log_path(path)
        for each in (path, played_path(path), self._log):
            if each.exists():
                raise UserError(f"{each} exists already. Give --record a new name.")
        with ExitStack() as files:
            self._heard = files.enter_context(AudioWriter(path))
            self._played = files.enter_context(AudioWriter(played_path(path)))
            self._append(header.line())
            self._files = files.pop_all()

    def sound(self, heard: Samples, played: Samples) -> None:
        self._heard.write(heard)
        self._played.write(played)

    def note(self, entry: Entry) -> None:
        self._append(entry.line())

    def close(self) -> None:
        self._files.close()

    def _append(self, line: str) -> None:
        try:
            with self._log.open("a", encoding="utf-8") as file:
                file.write(line)
        except OSError as error:
            raise UserError(f"{self._log} cannot be written: {error.strerror}.") from None


class _Line(NamedTuple):
    begins: float
    ends: float
    text: str


class Playback(TimedOutput):
    """Speaks with the evening's own timing, so that the game keeps in step with the recording."""

    def __init__(self, path: Path, entries: list[Entry]) -> None:
        super().__init__()
        self._played = chain(read_blocks(played_path(path)), repeat(SILENCE))
        self._inputs = deque(entry for entry in entries if entry.saying is None)
        speech = [entry for entry in entries if entry.saying is not None]
        if speech and (last := speech[-1]).saying:  # The recording stops in mid-line.
            speech.append(Entry(t=last.t + self._seconds(Speech(last.saying))))
        lines = (_Line(this.t, then.t, this.saying or "") for this, then in pairwise(speech))
        self._lines = deque(line for line in lines if line.text)
        self._last_ended = -BREATH
        self._queued: deque[str] = deque(maxlen=8)  # The game's own latest lines.
        self._replying = False  # None of those that were last queued has begun.

    def played(self) -> Samples:
        return next(self._played)

    def echoing(self, now: float) -> bool:
        """Whether the recorded caller's voice is still on its way to the microphone."""
        return self.saying(now) is not None or now < self._last_ended + BREATH

    def saying(self, now: float) -> str | None:
        """What the recorded caller was saying."""
        lines = self._lines
        while lines and lines[0].ends <= now + ROUNDING:
            self._last_ended = lines.popleft().ends
        return lines[0].text if lines and lines[0].begins <= now + ROUNDING else None

    def silent_from(self, now: float) -> float:
        """When the recorded caller fell silent, or will, as seen by a game that begins at `now`."""
        ends = 0.0
        for line in self._lines:
            if line.begins > max(now + ROUNDING, ends + BREATH * (ends > now)):
                break
            ends = line.ends
        return ends

    def deliver(self, loop: Loop) -> None:
        while self._inputs and self._inputs[0].t <= loop.now + ROUNDING:
            apply(self._inputs.popleft(), loop)

    def expect(self, speech: Speech) -> None:
        self._queued.append(speech.text)
        self._replying = True

    def start(self, speech: Speech, now: float) -> bool:
        self.saying(now)
        replying, self._replying = self._replying, False
        coming = list(islice(self._lines, 2))
        for line in coming:
            if line.text == speech.text and line.begins < now + LONGEST_WAIT:
                self._until = line.ends
                return line.begins <= now + ROUNDING
        if not replying and now <= self._until + ROUNDING:
            return False  # What cut the last line off in this block may drop this one too.
        # Another release words it otherwise. It takes the recorded line's place, or no time at all.
        self._until, soon = now, now + (RENDERING if replying else BREATH)
        for line in coming[:1]:
            if line.begins < soon and line.text not in self._queued:
                self._until = line.ends
        return True
