"""Find where someone speaks, from loudness alone. All times are counted in 20 ms blocks.

The answer is worked out afresh from recent levels, so a word at the very start of a recording is
found once the quiet after it shows how quiet the room is.
"""

import math
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio import BLOCK, RATE, Samples


def blocks(seconds: float) -> int:
    return round(seconds * RATE / BLOCK)


def seconds(blocks: int) -> float:
    return blocks * BLOCK / RATE


KEPT = blocks(20)
SMOOTHING = blocks(0.1)  # A median over this long removes the clink of a dish.
LAG = SMOOTHING // 2
FLOOR_MEMORY = blocks(2.5)
FLOOR_EVIDENCE = blocks(1)  # With this much sound, digital silence says nothing of the room.
TALK_MEMORY = blocks(3)
TALK_EVIDENCE = blocks(0.9)  # More than the lead-in of "I nearly had bingo".
RAISED_PHRASE = blocks(1.5)
LULL = blocks(0.26)
PAUSE = blocks(0.32)  # Longer than the hiss in "sixty six", which has no vowel either.

# Decibels.
OVER_FLOOR = 4.5
PEAK_OVER_FLOOR = 7.5
UNDER_PEAK = 20.0
STRONG = 9.0  # Under the peak: the body of a word, without its reverberation.
OVER_TALK = 4.0
OVER_ECHO = 6.0
QUIETEST = -78.0
DIGITAL_SILENCE = -97.0
SILENCE = -100.0

_SIZE = 1024
_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
# Vowels are strong here and crockery is weak.
_VOWELS = slice(150 * _SIZE // RATE, 1600 * _SIZE // RATE)


@dataclass(frozen=True)
class Burst:
    start: int
    stop: int
    strong: NDArray[np.intp]  # The times of its loudest blocks.
    pauses: NDArray[np.intp]  # The middle of each.
    peak: float  # Decibels from full scale.
    voice: float = 0.0  # The log odds that it is a voice, once that has been checked.

    @property
    def length(self) -> int:
        return self.stop - self.start


class Segmenter:
    def __init__(self) -> None:
        self.now = 0
        self._first = -LAG  # The time of the first column.
        self._rows = np.zeros((2, 2 * KEPT))  # Levels, and those of the leftover echo.
        self._filled = 0
        self._window = np.zeros(2 * BLOCK, np.float32)
        self._recent = deque([(0.0, 0.0)], maxlen=SMOOTHING)
        self._taken = -LAG
        self._floor = SILENCE

    def add(self, block: Samples, leftover: float) -> None:
        self._window = np.concatenate([self._window[BLOCK:], block])
        if not self.now:
            self._recent.clear()
        self._recent.append((_vowel_power(self._window), leftover**2))
        if self._filled == 2 * KEPT:
            self._rows[:, :KEPT] = self._rows[:, KEPT:]
            self._first += KEPT
            self._filled = KEPT
        medians = (sorted(row)[len(row) // 2] for row in zip(*self._recent, strict=True))
        self._rows[:, self._filled] = [*map(_decibels, medians)]
        self._filled += 1
        self.now += 1
        if self.now % 4 == 1:
            levels = np.sort(self._since(self.now - FLOOR_MEMORY)[0])
            if len(levels) > FLOOR_EVIDENCE and levels[-FLOOR_EVIDENCE] > DIGITAL_SILENCE:
                levels = levels[levels > DIGITAL_SILENCE]
            self._floor = float(levels[len(levels) // 10])

    def pending(self, gap: int) -> Burst | None:
        """The first speech that is not yet taken, up to any silence of `gap` blocks."""
        begin = self._taken = max(self._taken, self.now - KEPT)
        levels = self._audible(begin)
        peak = float(levels.max(initial=SILENCE))
        if peak < max(self._floor + PEAK_OVER_FLOOR, QUIETEST):
            self._taken = max(begin, self.now - FLOOR_MEMORY)
            return None
        loud = np.flatnonzero(levels > max(self._floor + OVER_FLOOR, peak - UNDER_PEAK))
        if len(ends := np.flatnonzero(np.diff(loud) > gap)):
            loud = loud[: ends[0] + 1]
        return self._burst(begin + loud)

    def over_talk(self, after: int) -> Burst | None:
        """A short phrase, begun `after` this time and just ended, that rose above other talk."""
        levels = self._audible(self.now - LAG - TALK_MEMORY - RAISED_PHRASE)
        talk, recent = np.sort(levels[:-RAISED_PHRASE]), levels[-RAISED_PHRASE:]
        if len(talk) < TALK_EVIDENCE or talk[-TALK_EVIDENCE] < self._floor + OVER_FLOOR:
            return None
        begin = self.now - LAG - RAISED_PHRASE
        loud = begin + np.flatnonzero(recent > talk[-4] + 1)
        loud = loud[loud >= max(after, self._taken)]
        if not len(loud) or self.now - LAG - loud[-1] < LULL:
            return None
        lulls = np.flatnonzero(np.diff(loud) >= LULL)
        burst = self._burst(loud[lulls[-1] + 1 :] if len(lulls) else loud)
        return burst if burst.peak >= talk[-4] + OVER_TALK else None

    def narrowed(self, burst: Burst, start: int, stop: int) -> Burst:
        """The loud part of the burst within this stretch."""
        start, stop = max(start, burst.start), min(stop, burst.stop)
        levels = self._audible(start)[: max(0, stop - start)]
        if (start, stop) == (burst.start, burst.stop) or not len(levels):
            return burst
        loud = np.flatnonzero(levels > max(self._floor + OVER_FLOOR, levels.max() - UNDER_PEAK))
        return self._burst(start + loud) if len(loud) else burst

    def take(self, stop: int) -> None:
        """Everything up to this time has been dealt with."""
        self._taken = max(self._taken, stop)

    def quietest(self, start: int, stop: int) -> int:
        """The middle of the deepest lull in this stretch."""
        levels = self._since(start)[0, : stop - start]
        return start + 4 + int(np.convolve(levels, np.ones(8), "valid").argmin())

    def over_floor(self, burst: Burst) -> float:
        return burst.peak - self._floor

    def over_echo(self, burst: Burst) -> float:
        """By how many decibels the burst is louder than the echo left in it."""
        level, echo = (10 ** (self._since(burst.start)[:, : burst.length] / 10)).sum(axis=1)
        return _decibels(level) - _decibels(echo)

    def _burst(self, times: NDArray[np.intp]) -> Burst:
        levels = self._rows[0, times - self._first]
        peak = float(levels.max())
        return Burst(
            start=int(times[0]),
            stop=int(times[-1]) + 1,
            strong=times[levels > peak - STRONG],
            pauses=(times[1:] + times[:-1])[np.diff(times) > PAUSE] // 2,
            peak=peak,
        )

    def _audible(self, start: int) -> NDArray[np.float64]:
        levels, echo = self._since(start)
        return np.where(levels > echo + OVER_ECHO, levels, SILENCE)

    def _since(self, start: int) -> NDArray[np.float64]:
        return self._rows[:, max(0, start - self._first) : self._filled]


def _vowel_power(two_blocks: Samples) -> float:
    spectrum = np.fft.rfft(two_blocks * _WINDOW, _SIZE, norm="ortho")[_VOWELS]
    return 2 * float(np.vdot(spectrum, spectrum).real) / float(_WINDOW @ _WINDOW)


def _decibels(power: float) -> float:
    return 10 * math.log10(power + 10 ** (SILENCE / 10))
