"""Find where someone speaks, from loudness alone. All times are counted in 20 ms blocks.

The answer is worked out afresh from recent levels, so a word at the very start of a recording is
found once the quiet after it shows how quiet the room is.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.hearing import voicing

KEPT = 1000
SMOOTHING = 5  # A median over this many blocks removes the clink of a dish.
FLOOR_MEMORY = 125
OVER_FLOOR = 5.0  # Decibels, as are the next four.
PEAK_OVER_FLOOR = 8.0
UNDER_PEAK = 16.0
OVER_ECHO = 6.0
QUIETEST = -75.0
SHORTEST = 4
PHRASE_GAP = 15
VOICED = 0.36


@dataclass(frozen=True)
class Burst:
    start: int
    stop: int
    phrase: int  # Where it last began again after a pause.
    peak: float  # Decibels from full scale.
    voiced: int  # How many blocks were clearly a voice.


class Bursts:
    def __init__(self) -> None:
        self.now = 0
        self._first = 0  # The time of the first row.
        self._rows = np.zeros((3, 2 * KEPT))  # Level, level of leftover echo, periodicity.
        self._window = np.zeros(2 * BLOCK, np.float32)
        self._recent: deque[tuple[float, float, float]] = deque(maxlen=SMOOTHING)
        self._taken = 0
        self._floor = voicing.SILENCE

    def add(self, block: Samples, leftover: float) -> None:
        self._window = np.concatenate([self._window[BLOCK:], block])
        power, periodicity = voicing.measure(self._window)
        self._recent.append((power, leftover**2, periodicity))
        if self.now - self._first == 2 * KEPT:
            self._rows[:, :KEPT] = self._rows[:, KEPT:]
            self._first += KEPT
        level, echo, periodicity = (
            sorted(row)[len(row) // 2] for row in zip(*self._recent, strict=True)
        )
        self._rows[:, self.now - self._first] = _decibels(level), _decibels(echo), periodicity
        self.now += 1
        if self.now % 5 == 1:
            levels = self._since(self.now - FLOOR_MEMORY)[0]
            self._floor = float(np.partition(levels, len(levels) // 12)[len(levels) // 12])

    def pending(self, gap: int) -> Burst | None:
        """The first speech that is not yet taken, up to any silence of `gap` blocks."""
        begin = self._taken = max(self._taken, self.now - KEPT)
        levels, echo, periodicity = self._since(begin)
        audible = np.where(levels > echo + OVER_ECHO, levels, voicing.SILENCE)
        peak = float(audible.max(initial=voicing.SILENCE))
        if peak < max(self._floor + PEAK_OVER_FLOOR, QUIETEST):
            self._taken = max(begin, self.now - FLOOR_MEMORY)
            return None
        loud = np.flatnonzero(audible > max(self._floor + OVER_FLOOR, peak - UNDER_PEAK))
        steps = np.diff(loud)
        if len(ends := np.flatnonzero(steps > gap)):
            loud, steps = loud[: ends[0] + 1], steps[: ends[0]]
        pauses = np.flatnonzero(steps > PHRASE_GAP)
        begin -= SMOOTHING // 2  # The median lags.
        return Burst(
            start=begin + int(loud[0]),
            stop=begin + int(loud[-1]) + 1,
            phrase=begin + int(loud[pauses[-1] + 1 if len(pauses) else 0]),
            peak=float(levels[loud].max()),
            voiced=int(np.count_nonzero(periodicity[loud] > VOICED)),
        )

    def take(self, stop: int) -> None:
        """Everything up to this time has been dealt with."""
        self._taken = min(self.now, stop + SMOOTHING // 2)

    def over_echo(self, start: int, stop: int) -> float:
        """By how many decibels this stretch is louder than the echo left in it."""
        rows = self._since(start + SMOOTHING // 2)[:2, : stop - start]
        level, echo = (10 ** (rows / 10)).sum(axis=1)
        return _decibels(level) - _decibels(echo)

    def _since(self, start: int) -> np.ndarray:
        return self._rows[:, max(0, start - self._first) : self.now - self._first]


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 10 ** (voicing.SILENCE / 10))
