"""Estimate how much echo a subtraction left behind, whether or not a person is speaking."""

from collections import deque

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.hearing.echo_path import LAGS, EchoPath
from voicecaller.hearing.echo_signal import BINS, TINY, frame_power, power, spectra

_WATCHED_BLOCKS = 20
_CELLS_A_BLOCK = 12
_LEAST_MISMATCH = 3e-4


class LeftoverMeter:
    """Adds the fit's own doubt to the mismatch seen where the echo is loudest.

    A person covers only some of those cells, while a wrong path shows in all of them.
    """

    def __init__(self) -> None:
        self._reference = np.zeros((LAGS, BINS), np.float32)  # Newest frame first.
        self._cells: deque[Samples] = deque(maxlen=_WATCHED_BLOCKS)
        self.mismatch = 0.0

    def restart(self, reference: Samples) -> None:
        self._reference = power(spectra(reference))[-2::-1][:LAGS].copy()
        self._cells.clear()
        self.mismatch = 0.0

    def measure(self, path: EchoPath, reference: Samples, cleaned: Samples) -> float:
        """The leftover's power in the newest block, given two blocks of each signal."""
        played, left = frame_power(np.array([reference, cleaned]))
        self._reference[1:] = self._reference[:-1]
        self._reference[0] = played
        expected = BLOCK * np.einsum("lb,lb->b", self._reference, path.envelope)
        doubted = BLOCK * np.einsum("lb,lb->b", self._reference, path.doubt)
        loudest = np.argpartition(expected, -_CELLS_A_BLOCK)[-_CELLS_A_BLOCK:]
        self._cells.append(np.array([expected[loudest], left[loudest]]))
        level, remains = np.concatenate(self._cells, axis=1)
        loud = level >= 0.1 * level.max()
        shares = np.sort(remains[loud] / (level[loud] + TINY))
        # The lowest quarter of a noise's cells lie under 0.29 of its mean power.
        self.mismatch = float(shares[len(shares) // 4]) / 0.29
        self.parts = float(doubted.mean()), float(expected.mean()), self.mismatch
        return float(doubted.mean() + (self.mismatch + _LEAST_MISMATCH) * expected.mean())
