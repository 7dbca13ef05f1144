"""Tell whoever draws from the cage from a player who mutters a ball."""

from collections import deque
from typing import NamedTuple

from voicecaller.hearing import pitch
from voicecaller.hearing.acceptance.outcome import Outcome
from voicecaller.hearing.segmenter import Burst
from voicecaller.hearing.speech import Speech
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.phrases.commands import Command, Expectation, Intent, Unsure

REMEMBERED = 12
QUIETER_DECIBELS = 7.0
APART_SEMITONES = 3.0


class _Sound(NamedTuple):
    peak: float
    semitones: float | None

    def is_like(self, usual: "_Sound") -> bool:
        if self.peak < usual.peak - QUIETER_DECIBELS:
            return False
        if self.semitones is None or usual.semitones is None:
            return True
        return abs(self.semitones - usual.semitones) <= APART_SEMITONES


class UsualEntries:
    def __init__(self) -> None:
        self._usual: deque[_Sound] = deque(maxlen=REMEMBERED)
        self._asked: _Sound | None = None

    def review(
        self, outcome: Outcome, burst: Burst, speech: Speech, expectation: Expectation
    ) -> Outcome:
        """An entry unlike all the recent ones is asked about. After a yes, its voice is usual."""
        if not (isinstance(outcome, Command) and expectation.cage):
            return outcome
        asked, self._asked = self._asked, None
        if asked and outcome.intent is Intent.YES:
            self._usual.append(asked)
        if outcome.intent is not Intent.NUMBERS or reads_numbers(expectation):
            return outcome
        sound = _Sound(burst.peak, pitch.semitones(speech))
        pitched = [each for each in self._usual if each.semitones is not None] or self._usual
        # Saying it again is as good as a yes, and the answer may have come by a key.
        if pitched and not any(map(sound.is_like, [*pitched, *filter(None, [asked])])):
            self._asked = sound
            return Unsure(outcome)
        self._usual.append(sound)
        return outcome
