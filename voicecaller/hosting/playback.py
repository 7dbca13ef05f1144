"""Give the loop what a recorded evening's log holds, each thing at its time."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat, takewhile
from math import inf

from voicecaller.audio import Samples
from voicecaller.files.evenings import Entry
from voicecaller.game.inputs import Faults, Notice, Pressed, Typed
from voicecaller.hosting.loop import Loop
from voicecaller.hosting.narrator import Speech
from voicecaller.hosting.simulated_output import ROUNDING, SILENCE, TimedOutput

LONGEST_WAIT = 15.0  # For the moment at which a line was spoken at the table.
BREATH = 0.5  # A line that begins so soon after another continues it.
RENDERING = 3.0  # A reply may begin this late, while its sound is being made.


def apply(entry: Entry, loop: Loop) -> None:
    """Live play goes through here too."""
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
        loop.handle(Notice(entry.notice, entry.holds))
    if entry.offered is not None:
        loop.handle(entry.offered)


@dataclass(eq=False)
class _Line:
    text: str
    due: float  # When its turn came.
    begins: float = inf  # Never, if it was dropped while its sound was being made.
    ends: float = inf
    whole: bool = False

    @property
    def sounded(self) -> bool:
        """With no speaker, a line is printed and takes no time."""
        return self.begins < self.ends

    def passed(self, now: float) -> bool:
        return self.ends < now - ROUNDING or (
            self.ends < now + ROUNDING and self.begins < now - ROUNDING
        )


def _lines(entries: Iterable[Entry]) -> list[_Line]:
    lines: list[_Line] = []
    for entry in entries:
        last = lines[-1] if lines and lines[-1].ends == inf else None
        if last and last.begins == inf and last.text == entry.saying:
            last.begins = entry.t
            continue
        if last:
            last.ends, last.whole = entry.t, entry.whole
        if text := entry.waiting or entry.saying:
            lines.append(_Line(text, entry.t, entry.t if entry.saying else inf))
    return lines


class Playback(TimedOutput):
    """Speaks with the evening's own timing, so that the game keeps in step with the recording.

    The game may also say what the table never heard: another release words things otherwise, and
    another listener hears otherwise. Such a line takes a recorded line's place, or no time at all.
    """

    def __init__(self, played: Iterable[Samples], entries: Sequence[Entry]) -> None:
        super().__init__()
        self.last_entry = max((entry.t for entry in entries), default=0.0)
        self._played = chain(played, repeat(SILENCE))
        self._inputs = deque(entry for entry in entries if not entry.of_speech)
        self._all = _lines(entry for entry in entries if entry.of_speech)
        self._unspoken = deque(self._all)  # By the game.
        self._sounding = deque(line for line in self._all if line.sounded)
        self._line: _Line | None = None
        self._last_ended = -BREATH
        self._delivered_at = -inf
        self._queued: deque[str] = deque(maxlen=8)  # The game's own latest lines.
        self._replying = False  # None of those that were last queued has begun.

    def played(self) -> Samples:
        return next(self._played)

    def saying(self, now: float) -> str | None:
        """What the recorded caller was saying as this block began."""
        lines = self._sounding
        while lines and lines[0].ends < now - ROUNDING:
            self._last_ended = lines.popleft().ends
        return lines[0].text if lines and lines[0].begins < now - ROUNDING else None

    def echoing(self, now: float) -> bool:
        """Whether the recorded caller's voice is still on its way to the microphone."""
        return self.saying(now) is not None or now < self._last_ended + BREATH

    def silent_from(self, now: float) -> float:
        """When the recorded caller fell silent, or will, as seen by a game that begins at `now`."""
        ends = 0.0
        for line in (line for line in self._all if line.begins < inf):
            if line.begins > max(now + ROUNDING, ends + BREATH * (ends > now)):
                break
            ends = self._likely_end(line)
        return ends

    def run_out(self, now: float) -> None:
        """The recording is over, so a line that it broke off must come to an end."""
        for line in self._all[-1:]:
            if line.ends == inf:
                line.ends = max(now, self._likely_end(line)) if line.sounded else now

    def deliver(self, loop: Loop) -> None:
        while self._inputs and self._inputs[0].t <= loop.now + ROUNDING:
            apply(self._inputs.popleft(), loop)
        self._delivered_at = loop.now
        loop.speak()

    def expect(self, speech: Speech) -> None:
        self._queued.append(speech.text)
        self._replying = True

    def start(self, speech: Speech, now: float) -> bool:
        lines = self._unspoken
        while lines and lines[0].passed(now):
            lines.popleft()
        replying, self._replying = self._replying, False
        due = list(takewhile(lambda line: line.due <= now + ROUNDING, lines))
        coming = [line for line in islice(lines, len(due), len(due) + 2) if line.sounded]
        for line in (*due, *coming):
            if line.text == speech.text and line.due < now + LONGEST_WAIT:
                if line in due:
                    self._skip_to(line)
                if line.begins > now + ROUNDING:
                    return False
                self._line = lines.popleft()
                return True
        self._line, soon = None, now + (RENDERING if replying else BREATH)
        for line in [line for line in (*due, *coming) if line.sounded][:1]:
            if line.begins < soon and line.text not in self._queued:
                self._skip_to(line)
                self._line = lines.popleft()
        return True

    def busy(self, now: float) -> bool:
        if not (line := self._line):
            return False
        # A line that was cut off must still be there when this block's command comes to cut it.
        awaits_its_cut = not line.whole and now < line.ends + ROUNDING and self._delivered_at < now
        return now + ROUNDING < line.ends or awaits_its_cut

    def _skip_to(self, line: _Line) -> None:
        while self._unspoken[0] is not line:
            self._unspoken.popleft()

    def _likely_end(self, line: _Line) -> float:
        return line.ends if line.ends < inf else line.begins + self._seconds(Speech(line.text))
