"""Find how late a played sound reaches the microphone."""

from typing import NamedTuple

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples
from voicecaller.hearing.echo.signal import (
    BINS,
    TINY,
    frame_power,
    restore,
    spectra,
    transform,
    waveform,
)

LONGEST_DELAY = 28 * BLOCK  # 500 ms, and some room for the way through the air.

_FREQUENCIES = np.linspace(0, RATE / 2, BINS)
_SPEECH_BAND = ((_FREQUENCIES > 150) & (_FREQUENCIES < 5000)).astype(np.float32)
_FEWEST_CELLS = 20  # Within 30 dB of the loudest. A tone fills about six for each partial.
_SIZE_STEP = 4096  # Keeps FFT sizes quick.
_AROUND = 400  # Lags on either side that show how high chance alone reaches.


class Match(NamedTuple):
    delay: float  # Samples.
    strength: float  # The correlation peak, in standard deviations of chance.


def is_tone(frame: Samples) -> bool:
    """Whether two blocks are too nearly pure to show a delay, as a chime is."""
    cells = frame_power(frame)
    return int(np.count_nonzero(cells > 1e-3 * cells.max())) < _FEWEST_CELLS


def whiten(signal: Samples) -> Samples:
    """Give every audible cell the same level, so that no loud vowel or shout decides alone."""
    frames = spectra(signal)
    level = np.abs(frames)
    return waveform(frames * (_SPEECH_BAND / (level + (0.003 * level.max() + TINY))))


def find_delay(heard: Samples, source: Samples) -> Match:
    """Correlate two whitened signals that end together; `source` starts LONGEST_DELAY sooner."""
    size = -(-len(source) // _SIZE_STEP) * _SIZE_STEP
    cross = transform(source, size) * transform(heard, size).conj()
    by_delay = restore(cross)[LONGEST_DELAY::-1]
    best = int(np.abs(by_delay).argmax())
    around = by_delay[max(0, best - _AROUND) : best + _AROUND]
    chance = max(np.abs(around).mean(), np.abs(by_delay).mean()) * np.sqrt(np.pi / 2)
    strength = float(abs(by_delay[best]) / (chance + TINY))
    if not 0 < best < LONGEST_DELAY:
        return Match(best, strength)
    before, peak, after = by_delay[best - 1 : best + 2].tolist()
    return Match(best + (before - after) / (2 * (before - 2 * peak + after)), strength)
