"""Several channels into one, without losing a voice that a plain average would lose."""

import numpy as np

from voicecaller.audio import Samples

MEMORY_SECONDS = 10.0
OPPOSED = -0.5  # Correlation below which a channel counts as wired the other way round.


class Mixdown:
    """An average that leaves out silent channels and turns round inverted ones."""

    def __init__(self, channels: int, rate: int) -> None:
        self._covariance = np.zeros((channels, channels))
        self._memory = MEMORY_SECONDS * rate

    def __call__(self, frames: Samples) -> Samples:
        """Mix the next frames, which have one column for each channel."""
        if frames.shape[1] == 1:
            return np.ascontiguousarray(frames[:, 0])
        centred = frames - frames.mean(axis=0)
        self._covariance *= np.exp(-len(frames) / self._memory)
        self._covariance += centred.T @ centred
        levels = np.sqrt(np.diag(self._covariance)) + 1e-12
        loudest = int(levels.argmax())
        correlation = self._covariance[loudest] / (levels * levels[loudest])
        weights = np.where(correlation < OPPOSED, -1, 1) * levels[loudest] / levels.sum()
        # The first channel keeps its sign, so that the mix does not flip with the loudest one.
        mixed: Samples = (frames @ (weights * np.sign(weights[0]))).astype(np.float32)
        return mixed
