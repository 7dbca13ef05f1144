"""Tell the person at the cage from a player who mutters a ball."""

from collections import deque
from statistics import median

from voicecaller.hearing.acceptance.outcome import Outcome
from voicecaller.hearing.segmenter import Burst
from voicecaller.hearing.transcripts import reads_numbers
from voicecaller.phrases.commands import Command, Expectation, Intent, Unsure

REMEMBERED = 5  # Few, so that when somebody else takes the cage hers soon are the usual ones.
QUIETER = 7.0  # Decibels.


class UsualEntries:
    def __init__(self) -> None:
        self._peaks: deque[float] = deque(maxlen=REMEMBERED)

    def review(self, outcome: Outcome, burst: Burst, expectation: Expectation) -> Outcome:
        """An entry much quieter than the ones before it is asked about."""
        entry = isinstance(outcome, Command) and outcome.intent is Intent.NUMBERS
        if not (entry and expectation.cage) or reads_numbers(expectation):
            return outcome
        assert isinstance(outcome, Command)
        quiet = bool(self._peaks) and burst.peak < median(self._peaks) - QUIETER
        self._peaks.append(burst.peak)
        return Unsure(outcome) if quiet else outcome
