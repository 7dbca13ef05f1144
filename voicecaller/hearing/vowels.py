"""Measure, block by block, how loud and how periodic the band of vowels is."""

import numpy as np

from voicecaller.audio import BLOCK, RATE, Samples

SILENCE = -100.0  # Decibels from full scale.

_SIZE = 1024
_WINDOW = np.hanning(2 * BLOCK).astype(np.float32)
# Vowels are strong here and crockery is weak.
_BAND = slice(150 * _SIZE // RATE, 1600 * _SIZE // RATE)
_PERIODS = np.arange(RATE // 500, RATE // 70, 2)
_COSINES = np.cos(2 * np.pi * np.outer(_PERIODS, np.arange(_SIZE)[_BAND]) / _SIZE).astype(
    np.float32
)
_SCALE = 2 * _SIZE / float(_WINDOW @ _WINDOW)


def measure(two_blocks: Samples) -> tuple[float, float]:
    """The power in the band of vowels, and how periodic it is, from 0 to 1."""
    magnitude = np.abs(np.fft.rfft(two_blocks * _WINDOW, _SIZE, norm="ortho")[_BAND])
    power = float(magnitude @ magnitude) * _SCALE / _SIZE
    return power, float((_COSINES @ magnitude).max()) / (float(magnitude.sum()) + 1e-12)
