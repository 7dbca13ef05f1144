"""Estimate how much echo a subtraction left behind, whether or not a person is speaking."""

from collections import deque

import numpy as np

from voicecaller.audio import BLOCK, Samples
from voicecaller.hearing.echo.path import LAGS, EchoPath
from voicecaller.hearing.echo.signal import BINS, TINY, frame_power, power, spectra

_WATCHED_BLOCKS = 16
_CELLS_A_BLOCK = 12
_LEAST_MISMATCH = 3e-4
_TAIL_DECAY = 0.7  # Of power in one block: a reverberation of 0.77 s.


class LeftoverMeter:
    """Adds up the fit's own doubt, the reverberation past its end, and the mismatch it shows.

    Mismatch is watched where the echo is loudest. A person covers only some of those cells,
    while a wrong path or a distorting speaker shows in all of them.
    """

    def __init__(self, reference: Samples) -> None:
        """`reference` is what was played before the first block to be measured."""
        self._mismatch = 0.0  # The share of the echo's power that is not removed.
        self._played = power(spectra(reference))[-2::-1][:LAGS].copy()  # Newest frame first.
        self._cells: deque[Samples] = deque(maxlen=_WATCHED_BLOCKS)
        self._peak = self._tail = 0.0

    @property
    def lasting_mismatch(self) -> float:
        """The mismatch, once it has been seen for too long to be a clatter."""
        return self._mismatch if len(self._cells) >= _WATCHED_BLOCKS // 2 else 0.0

    def measure(self, path: EchoPath, reference: Samples, cleaned: Samples) -> float:
        """The leftover's power in the newest block, given two blocks of each signal."""
        played, left = frame_power(np.array([reference, cleaned]))
        self._played[1:] = self._played[:-1]
        self._played[0] = played
        expected = BLOCK * np.einsum("lb,lb->b", self._played, path.envelope)
        level = float(expected.sum()) / BINS
        self._peak = max(level, 0.98 * self._peak)
        if level > 0.1 * self._peak:
            self._watch(expected, left)
        self._tail = _TAIL_DECAY * self._tail + float(self._played[-1] @ path.envelope[-4])
        # A first take has too little sound for its doubt to be taken at its word.
        doubt = float(np.vdot(self._played, path.doubt)) * (1.5 if path.takes else 4)
        return doubt + self._tail + (self._mismatch + _LEAST_MISMATCH) * level

    def _watch(self, expected: Samples, left: Samples) -> None:
        loudest = expected.argpartition(-_CELLS_A_BLOCK)[-_CELLS_A_BLOCK:]
        self._cells.append(np.array([expected[loudest], left[loudest]]))
        level, remains = np.concatenate(self._cells, axis=1)
        shares = np.sort((remains / (level + TINY))[level >= 0.1 * level.max()])
        # The lowest quarter of a noise's cells lie under 0.29 of its mean power.
        self._mismatch = float(shares[len(shares) // 4]) / 0.29
