"""Tell whoever draws from the cage from a player who mutters a ball."""

from collections import deque
from typing import NamedTuple

from voicecaller.hearing import pitch
from voicecaller.hearing.segmenter import Burst
from voicecaller.hearing.speech import Speech
from voicecaller.phrases.commands import Command, Expectation, Intent
from voicecaller.phrases.phrasebook import phrasebook

REMEMBERED = 12
QUIETER_DECIBELS = 7.0
APART_SEMITONES = 4.5  # One speaker's calls range over four.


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

    def doubt(self, command: Command, burst: Burst, speech: Speech, now: Expectation) -> bool:
        """Whether it is an entry unlike all the recent ones. After a yes, its voice is usual."""
        asked, self._asked = self._asked, None
        if asked and command.intent is Intent.YES:
            self._usual.append(asked)
        if not now.cage or command.intent is not Intent.NUMBERS or phrasebook(now).reads_numbers:
            return False
        sound = _Sound(burst.peak, pitch.semitones(speech))
        pitched = [each for each in self._usual if each.semitones is not None] or self._usual
        # Saying it again is as good as a yes, and the answer may have come by a key.
        if pitched and not any(map(sound.is_like, [*pitched, *filter(None, [asked])])):
            self._asked = sound
            return True
        self._usual.append(sound)
        return False
